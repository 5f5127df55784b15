"""What each head reads: a few plain numbers, and then the backbone's vector."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from jacky_memory.heads.lessons import MAX_TEXT, Head, Lesson
from jacky_memory.language.embedder import Embedder, Vector
from jacky_memory.refusals import Refusal
from jacky_memory.store.records import USER

FEATURES = (
    *("score", "behind the best", "ahead of the best ten", "place"),
    *("cosine", "cosine of the question before", "cosine two turns before", "like the best five"),
    *("keywords", "keywords nearby", "keywords in the conversation", "keywords of the request"),
    *("in the period", "tells when, as asked", "by the first named", "by nobody named"),
    *("score before", "score after", "taken up", "takes up", "new words taken up", "length after"),
    *("length", "importance", "asks", "first person", "digits", "names", "quotes"),
)
"""Stored lessons hold their values in this order."""

PLAIN: Mapping[Head, tuple[str, ...]] = {
    Head.IMPORTANCE: ("length", "question mark"),
    Head.APPRAISAL: ("length",),
    Head.REACTION: ("length", "cosine", "request length"),
    Head.RELEVANCE: FEATURES,
    Head.INTEREST: ("length",),
}
"""The names of the first columns."""

_BASELINES = {
    "length": "length alone",
    "cosine": "cosine alone",
    "question mark": "a question mark",
    **dict.fromkeys(("score", "behind the best", "place"), "the fixed ranking"),
}
_LARGEST = 60_000  # inputs are kept as 16-bit floats


def rules(head: Head) -> dict[int, str]:
    """The columns that each make a trivial baseline, and its name."""
    return {column: _BASELINES[name] for column, name in enumerate(PLAIN[head]) if name in _BASELINES}


def length(text: str) -> float:
    return math.log1p(min(len(text), MAX_TEXT))


def of(head: Head, texts: Sequence[str], embedder: Embedder, features: Sequence[float] = ()) -> Vector:
    texts = [text[:MAX_TEXT] for text in texts]
    match head:
        case Head.RELEVANCE:  # the backbone's part is among the features, as cosines
            return np.array(features, np.float32)
        case Head.IMPORTANCE:  # as a turn is embedded for the index, so that ranking needs no new vector
            words = "\n".join(texts).strip()
            plain, vector = [length(words), float("?" in texts[0])], embedder(f"{USER}: {words}")
        case Head.REACTION:
            request, reply = texts
            vector = embedder(reply)
            plain = [length(reply), float(vector @ embedder(request)), length(request)]
        case _:
            plain, vector = [length(texts[0])], embedder(texts[0])
    return np.concatenate([plain, vector], dtype=np.float32)


def check_features(lesson: Lesson) -> None:
    wanted = len(FEATURES) if lesson.head is Head.RELEVANCE else 0
    if len(lesson.features) != wanted or not all(abs(value) <= _LARGEST for value in lesson.features):
        raise Refusal(f"A lesson for {lesson.head} has {wanted} features, each within ±{_LARGEST:,}.")
