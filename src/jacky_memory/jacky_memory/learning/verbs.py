"""The verbs of `memory/curate` that show and direct learning."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from typing import Any

from pydantic import NonNegativeInt

from jacky_common.wordings import Origin, calls_as_json
from jacky_memory import settings
from jacky_memory.heads import schedule
from jacky_memory.heads.heads import NO_BACKBONE, Heads
from jacky_memory.heads.lessons import Head
from jacky_memory.memory import Memory
from jacky_memory.refusals import Code, Refusal
from jacky_memory.wordings.phrasebook import Phrasebook

Result = dict[str, Any]

_UNSCORED = {"held_out": 0, "baseline": "", "baseline_error": None, "error": None}


class LearningVerbs:
    def __init__(self, memory: Memory, workspace: str) -> None:
        self._memory = memory
        self._workspace = workspace

    def verbs(self) -> dict[str, Callable[..., Result]]:
        return {"learning": self._learning, "learn": self._learn, "rollback": self._rollback, "unlearn": self._unlearn}

    def _learning(self) -> Result:
        space, hour = self._memory.inspected(self._workspace), self._memory.settings[settings.LEARNING_HOUR]
        return {
            "enabled": self._memory.on,
            "running": self._memory.on and self._memory.agenda.has(space.name),
            "next_night": schedule.next_night(space.clock(), hour).isoformat(),
            "heads": [self._head(space.heads, head) for head in Head],
            "wordings": asdict(space.phrasebook.verdict) | {"items": list(_items(space.phrasebook))},
            "nights": [
                {"time": night.time.isoformat(), "heads": [asdict(outcome) for outcome in night.heads]}
                for night in space.heads.learned.nights
            ],
        }

    def _head(self, heads: Heads, head: Head) -> Result:
        standing, sources = heads.standing(head), heads.lessons.sources(head)
        score = standing.current.score if standing.current else standing.attempt
        trust = heads.trust(head) if self._memory.on else 0.0
        if not self._memory.on:
            why = settings.HOW_TO_ENABLE
        elif not self._memory.embedder:
            why = NO_BACKBONE
        else:
            why = standing.why if sources else "It has no lessons yet."
        return {
            "name": head,
            "lessons": sources.total(),
            "sources": dict(sources.most_common()),
            **(asdict(score) if score else _UNSCORED),
            "trust": trust,
            "used": trust > 0,
            "why": why or "It has not been trained yet.",
            "version": standing.chosen,
            "versions": [version.number for version in standing.versions],
        }

    def _learn(self) -> Result:
        """It returns at once; `running` tells when the run is over."""
        self._memory.agenda.ask_for(self._memory.writable(self._workspace).name)
        return self._learning()

    def _unlearn(self, id: str) -> Result:
        if not self._memory.inspected(self._workspace).phrasebook.remove(id):
            raise Refusal(f"No wording has the id {id[:60]!r}.", Code.NOT_FOUND)
        return self._learning()

    def _rollback(self, head: Head, version: NonNegativeInt | None = None) -> Result:
        self._memory.readable(self._workspace).heads.roll_back(head, version)
        return self._learning()


def _items(book: Phrasebook) -> Iterator[Result]:
    for item in reversed(book.items):
        wording = item.wording
        if wording.is_general:
            state = "In use, also for words like these"
        elif item.is_in_force:
            state = "In use, for these very words"
        else:
            waiting = "Only a guess, and not in use" if item.wording.is_guess else "Not in use yet"
            state = f"Set aside, since it broke the task {item.broke}" if item.broke else waiting
        if wording.origin is not Origin.USED:
            yield {
                "id": wording.id,
                "words": wording.words,
                "means": wording.means or "do nothing",
                "calls": calls_as_json(wording.calls),
                "origin": wording.origin,
                "time": item.time.isoformat(),
                "in_force": item.is_in_force,
                "state": state,
            }
