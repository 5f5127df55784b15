"""Text cut into clauses and words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from jacky_cortex.guard.language.lexicon import Language
from jacky_language.quantities import durations, is_quantity, numbers

QUOTE = "quotedwords"
ADDRESS = "webaddress"

_QUOTED = r'"[^"]{1,2000}"|[“„][^“”]{1,2000}[”“]|[»«][^»«]{1,2000}[»«]|(?<![\w])[\'‘‚].{1,300}?[\'’‘](?!\w)'
_HOST = r"(?:[\w-]{1,63}\.){1,8}[a-z]{2,12}|localhost|\d{1,3}(?:\.\d{1,3}){3}"
_ADDRESS = rf"(?:https?://|www\.)[^\s\"”“]*[\w/]|(?:{_HOST})\b(?::\d+)?(?:/[^\s\"”“]*[\w/])?"
_STOP = r"(?<!\b[A-Z])(?<!\b[DM]r)(?<!\bSt)(?<!\bMrs)\.+(?=[\s\"”*_)]|$|[A-ZÄÖÜ][a-zäöü ])|[!?]+|\n"
_TOKEN = re.compile(
    rf"(?P<quote>{_QUOTED})|(?P<address>{_ADDRESS})|(?P<word>\d+(?:[.,:]\d+)+|[^\W_]+(?:['’][^\W_]+)*|%)"
    rf"|{_STOP}|[,;:…—–()]|(?<=\s)-+(?=\s)|--"
)
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u2060\ufeff"))


@dataclass(frozen=True)
class Word:
    text: str
    """Folded and spelt out; `QUOTE` for a quotation and `ADDRESS` for a web address."""
    raw: str
    start: int
    end: int


@dataclass(frozen=True)
class Clause:
    words: tuple[Word, ...]
    link: str
    """The mark or word that joins it to the clause before; empty at the start of a sentence."""
    asks: bool
    """Its sentence ends in a question mark."""
    language: Language
    source: str

    @cached_property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def raw(self) -> str:
        return self.source[self.words[0].start : self.words[-1].end] if self.words else ""

    def has(self, pattern: str) -> bool:
        return self.language.find(pattern, self.text) is not None

    def part(self, words: Sequence[Word]) -> "Clause":
        return Clause(tuple(words), self.link, self.asks, self.language, self.source)

    def without(self, pattern: str) -> "Clause":
        gone = [match.span() for match in self.language.pattern(pattern).finditer(self.text)]
        return self.part([word for at, word in self._placed() if not any(start <= at < end for start, end in gone)])

    def cut(self, offset: int) -> tuple["Clause", "Clause"]:
        """The words before and from an offset into `text`."""
        count = sum(at < offset for at, _ in self._placed())
        return self.part(self.words[:count]), self.part(self.words[count:])

    def joined(self, other: "Clause") -> "Clause":
        """This clause and a later one of the same text as one, with an "and" between them kept."""
        start = other.words[0].start
        link = [Word(other.link, other.link, start, start)] if other.link.isalpha() else []
        return self.part([*self.words, *link, *other.words])

    def _placed(self) -> Iterator[tuple[int, Word]]:
        at = 0
        for word in self.words:
            yield at, word
            at += len(word.text) + 1


def words_of(text: str, language: Language) -> Clause:
    """All the words of a text, those inside quotation marks too, as one clause."""
    plain = re.sub(r"[\"“”„»«]|(?<!\w)['‘‚]|['’‘](?!\w)", " ", _composed(text))
    return Clause(tuple(word for word in _words(plain, language) if word.text), "", False, language, plain)


def clauses(text: str, language: Language) -> list[Clause]:
    """Cut at every mark and conjunction, except inside a quotation or a quantity."""
    text = _composed(text)
    words = list(_with_plain_ands(list(_words(text, language)), language))
    if sum(bool(word.text) for word in words) == 1 and any(word.text == QUOTE for word in words):
        return clauses(text.strip()[1:].rstrip(".!")[:-1], language)
    found: list[Clause] = []
    pending: list[tuple[str, list[Word]]] = [("", [])]

    def end_sentence(asks: bool) -> None:
        found.extend(Clause(tuple(part), link, asks, language, text) for link, part in pending if part)
        pending[:] = [("", [])]

    for at, word in enumerate(words):
        if not word.text and word.raw[0] in ".!?\n":
            end_sentence("?" in word.raw)
        elif (not word.text or word.text in language.words["link"]) and not _inside_quantity(words, at):
            link, part = pending[-1]
            if part:
                pending.append((word.text or word.raw, []))
            elif word.text and link not in language.words["link"]:
                pending[-1] = (word.text, part)
        elif word.text:
            pending[-1][1].append(word)
    end_sentence(asks=False)
    return found


def _composed(text: str) -> str:
    """An accent of its own, or an invisible character, would cut a word in two."""
    return unicodedata.normalize("NFC", text.translate(_INVISIBLE))


def _with_plain_ands(words: Sequence[Word], language: Language) -> Iterator[Word]:
    """ "As well as" is one word: "and"."""
    phrases = [phrase.split() for phrase in language.words["and_phrase"]]
    at = 0
    while at < len(words):
        ahead = [word.text for word in words[at : at + 3]]
        length = next((len(phrase) for phrase in phrases if ahead[: len(phrase)] == phrase), 0)
        yield replace(words[at], text=language.conjunction, end=words[at + length - 1].end) if length else words[at]
        at += length or 1


def _inside_quantity(words: Sequence[Word], at: int) -> bool:
    """The "and" of "1 hour and 5 minutes" joins no clauses; that of "5 and 10 minutes" does."""
    if at == 0 or not is_quantity(words[at - 1].text):
        return False
    left = " ".join(word.text for word in words[max(0, at - 2) : at])
    right = " ".join(word.text for word in words[at + 1 : at + 3])
    joined = f"{left} {words[at].text} {right}"
    return any(len(count(joined)) < len(count(left)) + len(count(right)) for count in (durations, numbers)) or (
        durations(joined) != durations(left) and not durations(right)
    )


def _words(text: str, language: Language) -> Iterator[Word]:
    """A mark is a word with no text."""
    for match in _TOKEN.finditer(text):
        raw = match[0]
        if match["word"]:
            parts = language.spelt_out(raw)
        else:
            parts = (QUOTE if match["quote"] else ADDRESS if match["address"] else "",)
        for part in parts:
            yield Word(part, raw, match.start(), match.end())
