"""The places at which a request might be cut."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from jacky_common.languages.phrases import tables
from jacky_cortex.understanding import spans
from jacky_cortex.understanding.reading import READ_WORDS
from jacky_language.detection import language_of
from jacky_language.moments.reading import told
from jacky_language.quantities import durations
from jacky_language.sentences import sentences
from jacky_language.words import listed, words

MAX_PIECES = 8
"""A text with more is a story or a pasted document."""


@dataclass(frozen=True)
class Cut:
    end: int
    start: int
    """Of the words before it, and of those after it."""
    is_word: bool = False
    is_sentence: bool = False


def cuts_in(request: str) -> list[Cut] | None:
    """None for a long text."""
    if len(words(request)) > READ_WORDS:
        return None
    cuts = list(islice(_cuts(request), MAX_PIECES))
    return cuts if len(cuts) < MAX_PIECES else None


def whole_cuts(request: str) -> list[tuple[str, str]]:
    """The two sides of each cut at a joining word or at a sentence's end."""
    whole = [cut for cut in cuts_in(request) or () if cut.is_word or cut.is_sentence]
    return [(request[: cut.end], request[cut.start :]) for cut in whole]


def clauses(request: str) -> list[slice]:
    """What stands between its commas and sentence ends. A long text is one."""
    marked = [cut for cut in cuts_in(request) or () if not request[cut.end - 1].isalnum()]
    return [*map(slice, [0, *(cut.start for cut in marked)], [*(cut.end for cut in marked), len(request)])]


def _cuts(request: str) -> Iterator[Cut]:
    """At each sentence end, comma and joining word, but not in a quantity, a time, quotation marks or after a colon."""
    joints = (
        entry for table in tables("text").values() for entry in table["words"]["joint"].replace("_", r"\s").split()
    )
    joint = "|".join(sorted({*joints, *listed("joint")}, key=len, reverse=True))  # with and without accents
    ends, at = set(), 0
    for sentence in sentences(request, language_of(request))[:MAX_PIECES]:
        ends.add(at := request.index(sentence, at) + len(sentence))
    colon = spans.COLON.search(request)
    uncut = [range(*match.span()) for match in spans.QUOTED.finditer(request)]
    for phrase in told(request)[1]:  # with the dot of "at 6 p.m. to book"
        uncut.append(range(phrase.start, phrase.end + 2 * bool(re.match(r"\. [a-z]", request[phrase.end :]))))
    lengths = durations(request)
    between = rf"(?:(?<=[,;.!?])\s+|(?<=\S)\s+(?=(?:{joint})\s))((?:(?:{joint}),?\s+){{0,3}})(?=\S)"
    for match in re.finditer(between, request, re.IGNORECASE):
        end, start = match.span()
        if colon and end > colon.start():
            return
        in_quantity = durations(request[:end]) + durations(request[start:]) != lengths
        if end and not in_quantity and not any(end in span for span in uncut):
            yield Cut(end, start, is_word=bool(match[1]), is_sentence=end in ends)
