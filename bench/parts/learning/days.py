"""Public data, cut into the lessons of 30 days."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import groupby, pairwise
from pathlib import Path

from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.recall import memories
from jacky_memory.workspace import Workspace
from recall import Conversation

DAYS = 30
FIRST_NOON = datetime(2026, 3, 1, 12).astimezone()
TOPICAL_CONVERSATIONS = 3  # a day


@dataclass(frozen=True)
class Labelled:
    texts: tuple[str, ...]
    label: float
    features: tuple[float, ...] = ()


Group = Sequence[Labelled]
"""Lessons that have much in common, such as one conversation's. They fall on one day."""


def noon(day: int) -> datetime:
    return FIRST_NOON + timedelta(days=day)


def by_day(head: Head, groups: Sequence[Group]) -> list[list[Lesson]]:
    days: list[list[Lesson]] = [[] for _ in range(DAYS)]
    for at, group in enumerate(groups):
        day = at * DAYS // len(groups)
        days[day] += (
            Lesson(head=head, about=f"{at}/{place}", source="data set", time=noon(day), **vars(one))
            for place, one in enumerate(group)
        )
    return days


def _rows(file: Path) -> list[dict]:
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def appraisal(data: Path) -> list[Group]:
    """GoEmotions: whether a comment's feeling is positive."""
    return [[Labelled((row["text"],), row["positive"])] for row in _rows(data / "heads" / "goemotions.jsonl")]


def reaction(data: Path) -> list[Group]:
    """PandaLM: whether the raters preferred a reply to its rival."""
    rows = sorted(_rows(data / "heads" / "pandalm.jsonl"), key=lambda row: row["prompt"])
    return [
        [Labelled((prompt, str(row[side])), float(row["a_preferred"] == (side == "a"))) for row in own for side in "ab"]
        for prompt, own in groupby(rows, key=lambda row: row["prompt"])
    ]


def interest(data: Path) -> list[Group]:
    """Topical-Chat: whether the answer to a turn was curious to dive deeper."""
    talks = [row["turns"] for row in _rows(data / "heads" / "topicalchat.jsonl")[: DAYS * TOPICAL_CONVERSATIONS]]
    return [
        [
            Labelled((turn["text"],), float(answer["sentiment"] == "Curious to dive deeper"))
            for turn, answer in pairwise(turns)
        ]
        for turns in talks
    ]


def importance(talk: Conversation) -> Iterator[Group]:
    """LoCoMo: whether any question is about a turn."""
    evidence = {turn for _, turns in talk.questions for turn in turns}
    for _, session in groupby(talk.turns, key=lambda turn: turn.time):
        yield [Labelled((turn.text, ""), float(turn.id in evidence)) for turn in session]


def relevance(talk: Conversation, space: Workspace) -> Iterator[Group]:
    """LoCoMo: whether each of the turns that a prompt chooses from is evidence for the question."""
    for question, evidence in talk.questions:
        ranked = space.ranking(question).candidates(memories.CANDIDATES)
        yield [Labelled((question, turn.text), float(turn.id in evidence), turn.features) for turn in ranked]
