"""Lessons from what the user does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from jacky_memory import catalog
from jacky_memory.heads.lessons import Authority, Head, Lesson
from jacky_memory.index.ranking import Candidate
from jacky_memory.language.keywords import key_set
from jacky_memory.steering.exchange import Exchange, Sequel, is_a_subject, statements
from jacky_memory.store.records import Episode

RATING, INTERRUPTED = "rating", "interrupted"

_WELCOME = {Sequel.THANKED: 1.0, Sequel.ASKED_ON: 0.75, Sequel.CORRECTED: 0.0}
_WELCOME_IF_INTERRUPTED = 0.1
_INTEREST = {Sequel.ASKED_ON: 1.0, Sequel.CHANGED_SUBJECT: 0.0}


def lesson(exchange: Exchange, head: Head, source: str, label: float) -> Lesson:
    texts = (exchange.request, exchange.reply)[: head.text_count]
    return Lesson(
        head=head,
        about=exchange.id,
        source=source,
        texts=texts,
        label=label,
        time=exchange.time,
        origins=(exchange.id,),
    )


def relevance_lesson(exchange: Exchange, memory: Candidate, source: str, label: float) -> Lesson:
    return Lesson(
        head=Head.RELEVANCE,
        about=f"{exchange.id}/{memory.id}",
        source=source,
        texts=(exchange.request, memory.text),
        features=memory.features,
        label=label,
        time=exchange.time,
        origins=(exchange.id, memory.id),
    )


def rated(turn: Episode, label: float) -> Lesson:
    return Lesson(
        head=Head.REACTION,
        about=turn.id,
        source=RATING,
        authority=Authority.STATED,
        texts=(turn.text, turn.reply),
        label=label,
        time=turn.time,
        origins=(turn.id,),
    )


def at_once(exchange: Exchange) -> Iterator[Lesson]:
    """What a turn shows by itself."""
    if exchange.interrupted and exchange.said:
        yield lesson(exchange, Head.REACTION, INTERRUPTED, _WELCOME_IF_INTERRUPTED)
    if catalog.REMEMBER.name in exchange.tools:
        yield lesson(exchange, Head.IMPORTANCE, "asked_to_remember", 1)
    elif not statements(exchange.request):
        yield replace(lesson(exchange, Head.IMPORTANCE, "only_asked", 0), authority=Authority.JUDGED)


def afterwards(exchange: Exchange, recalled: Sequence[Candidate], sequel: Sequel) -> Iterator[Lesson]:
    """What the user's next words show of it."""
    taught = partial(lesson, exchange, source=sequel.value)
    if sequel in _WELCOME and exchange.said and not (exchange.interrupted and sequel is Sequel.ASKED_ON):
        yield taught(Head.REACTION, label=_WELCOME[sequel])
    if sequel in _INTEREST and not exchange.tools and is_a_subject(exchange.request):
        yield taught(Head.INTEREST, label=_INTEREST[sequel])
    if sequel in (Sequel.THANKED, Sequel.CORRECTED):
        for memory in recalled:
            news = key_set(memory.text) - key_set(exchange.request)
            used = len(news & key_set(exchange.said))
            if used and (memory.shown or 2 * used >= len(news)):  # the reply drew on it, or on a fact from it
                yield relevance_lesson(exchange, memory, sequel.value, _WELCOME[sequel])
