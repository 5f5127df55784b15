"""What the relevance head knows of a request and a turn: the fixed ranking's score, and much that it leaves out."""

import math
import re
from collections.abc import Callable, Iterable, Mapping

import numpy as np

from jacky_memory.heads.inputs import FEATURES
from jacky_memory.index.episodes import Episodes, Match, Rows, Scores
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of, words_of
from jacky_memory.store.records import Episode

_NAME = re.compile(r"(?<=[a-z] )[A-Z][a-z]")
_QUOTE = re.compile('["“„«]')


def features(
    index: Episodes, match: Match, rows: Rows, read: Callable[[Iterable[int]], Mapping[int, Episode]]
) -> Scores:
    """A line for each of `rows`, which are the best of `match` in order. `read` gives turns by their numbers."""

    def beside(distance: int) -> tuple[Rows, Scores]:
        """The rows at a distance, and 1 for each that is a turn of the same conversation."""
        others = np.clip(rows + distance, 0, len(match.scores) - 1)
        same = index.trait("conversation", others) == index.trait("conversation", rows)
        return others, (same & (others == rows + distance) & index.trait("kept", others)).astype(np.float32)

    (before, has_before), (after, has_after), (two_before, has_two) = beside(-1), beside(1), beside(-2)
    numbers = [index.trait("number", which).tolist() for which in (before, rows, after)]
    found = read({number for some in numbers for number in some})
    turns = [found[number] for number in numbers[1]]
    earlier, own, later = ([key_set(found[n].words if n in found else "") for n in some] for some in numbers)
    scores, vectors, whole = match.scores[rows], index.vectors(rows), sum(match.rarities.values()) or 1
    columns = {
        "score": scores,
        "behind the best": scores - scores[0],
        "ahead of the best ten": scores - scores[:10].mean(),
        "place": np.log1p(np.arange(len(rows))),
        "cosine": match.cosines[rows],
        "cosine of the question before": has_before * index.trait("asks", before) * match.cosines[before],
        "cosine two turns before": has_two * match.cosines[two_before],
        "like the best five": vectors @ vectors[:5].mean(axis=0),
        "keywords": [sum(rarity for word, rarity in match.rarities.items() if word in has) / whole for has in own],
        "keywords nearby": match.near[rows] / whole,
        "keywords in the conversation": match.in_conversation[rows] / whole,
        "keywords of the request": [len(match.rarities)] * len(rows),
        "in the period": match.in_period[rows],
        "tells when, as asked": index.trait("tells_when", rows) & match.asks_when,
        "by the first named": [turn.speaker in match.speakers[:1] for turn in turns],
        "by nobody named": [bool(match.speakers) and turn.speaker not in match.speakers for turn in turns],
        "score before": has_before * (match.scores[before] - scores[0]),
        "score after": has_after * (match.scores[after] - scores[0]),
        # News is what the next turn takes up, and an answer to news takes up the turn before it.
        "taken up": has_after * (vectors * index.vectors(after)).sum(axis=1),
        "takes up": has_before * (vectors * index.vectors(before)).sum(axis=1),
        "new words taken up": has_after
        * np.sqrt([len(b & c - a) for a, b, c in zip(earlier, own, later, strict=True)]),
        "length after": has_after * np.log1p(index.trait("length", after)),
        "length": [math.log1p(len(turn.words)) for turn in turns],
        "importance": index.trait("importance", rows),
        "asks": index.trait("asks", rows),
        "first person": [math.log1p(_first_persons(turn.text)) for turn in turns],
        "digits": [any(map(str.isdigit, turn.text)) for turn in turns],
        "names": [math.log1p(len(_NAME.findall(turn.text))) for turn in turns],
        "quotes": [bool(_QUOTE.search(turn.text)) for turn in turns],
    }
    return np.array([columns[name] for name in FEATURES], np.float32).T


def _first_persons(text: str) -> int:
    return sum(map(language_of(text).speaker.__contains__, words_of(text)))
