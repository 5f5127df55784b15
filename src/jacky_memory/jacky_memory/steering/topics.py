"""What an idle comment brings up, and in which words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from pydantic import TypeAdapter

from jacky_common.settings import Settings
from jacky_memory.heads.lessons import Head
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import in_first_person
from jacky_memory.language.sorting import Kind, Sorter
from jacky_memory.settings import COMMENTS_A_DAY
from jacky_memory.steering.exchange import is_a_subject
from jacky_memory.steering.wording import wording_of, wordings
from jacky_memory.store.database import Store
from jacky_memory.store.records import Episode, State
from jacky_memory.workspace import Workspace

TOPICS = 20
"""The newest topics, among which a fully trusted head chooses."""
TOPIC_AGE = timedelta(days=7)
LONGEST_TOPIC = 200  # characters
_TURNS_SEARCHED = 200
_NOTE = "comments"


@dataclass(frozen=True)
class _Made:
    topic: str  # a turn's id
    time: datetime


_MADE = TypeAdapter(list[_Made])


def next_topic(space: Workspace, chosen: Settings) -> Episode | None:
    """None if there is none, or it is too soon. Jacky never makes two comments with no word from the user between."""
    now, made = space.clock(), _made(space.store)
    turns = [turn for turn in space.store.before(math.inf, _TURNS_SEARCHED) if turn.reply]
    today = sum(now - comment.time < timedelta(days=1) for comment in made)
    if not turns or today >= chosen[COMMENTS_A_DAY] or (made and made[-1].time >= turns[-1].time):
        return None
    passed = {comment.topic for comment in made}
    passed |= {turn for fact in space.knowledge.having(State.SUPERSEDED) for turn in fact.turns}
    passed |= {turn.id for turn in turns if turn.aside}
    fresh = (turn for turn in reversed(turns) if now - turn.time < TOPIC_AGE and turn.id not in passed)
    return _chosen(space, [turn for turn in fresh if _is_news(turn.text, space.sorter)])


def _chosen(space: Workspace, topics: Sequence[Episode]) -> Episode | None:
    """The newest. The more the interest head is trusted, the further back it may reach for a better one."""
    within_reach = topics[: 1 + math.ceil(space.heads.trust(Head.INTEREST) * (TOPICS - 1))]
    return max(within_reach, key=lambda turn: space.heads.predict(Head.INTEREST, (turn.text,)) or 0, default=None)


def _is_news(words: str, sorter: Sorter) -> bool:
    """The user tells of their own life, and of nothing that is plainly not for the room."""
    if len(words) > LONGEST_TOPIC or "?" in words or not is_a_subject(words):
        return False
    if any(wording.cues.private.search(words.replace("’", "'")) for wording in wordings().values()):
        return False
    return in_first_person(words) and sorter.kind(words) is Kind.LIFE


def worded(topic: Episode, question: str) -> str:
    """The model's question if it names the topic, or else a quote."""
    phrases = wording_of(topic.text).comment
    if key_set(question) & key_set(topic.text):
        return phrases["asks"].format(question)
    return phrases["quotes"].format(" ".join(topic.text.split()))


def note_down(space: Workspace, topic: Episode) -> None:
    """On disk, so that a restart neither repeats a topic nor resets the day's count."""
    now = space.clock()
    recent = [made for made in _made(space.store) if now - made.time < TOPIC_AGE]
    space.store.set_note(_NOTE, _MADE.dump_json([*recent, _Made(topic.id, now)]).decode())


def _made(store: Store) -> list[_Made]:
    return _MADE.validate_json(store.note(_NOTE) or "[]")
