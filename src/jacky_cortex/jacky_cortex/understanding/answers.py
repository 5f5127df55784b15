"""The few things that only exact words may decide: a yes, a no, a negation, and what Jacky has offered."""

import re
from collections.abc import Iterable

from jacky_language.sentences import sentences
from jacky_language.words import listed, plain

_LONGEST = 200  # characters of an answer


def agrees(text: str, verbs: Iterable[str] = ()) -> bool:
    """Whether the text is a yes and nothing else. It may repeat one of the `verbs`: "Yes, delete it"."""
    rest = _beside("yes", text)
    if rest is None or "?" in text:
        return False
    repeated = re.fullmatch(rf"(\w{{4,}}) ?(?:{_any_of('pointer')})", " ".join(rest))  # Spanish joins the two
    return not rest or bool(repeated and any(plain(verb).startswith(repeated[1]) for verb in verbs))


def declines(text: str) -> bool:
    return _beside("no", text) == []


def negates(text: str) -> bool:
    return not listed("negation").isdisjoint(plain(text).split())


def points(text: str) -> bool:
    """The "it" of "The heating is low. Turn it up" is nothing without the words before it."""
    return not listed("pointer").isdisjoint(plain(text).split())


def last_question(reply: str, language: str) -> str:
    """Its last sentence, if that is a question. What follows a colon is someone else's words."""
    last = next(reversed(sentences(reply[-2 * _LONGEST :], language)), "")
    return last if last.endswith("?") and ": " not in reply else ""


def offered(question: str) -> str:
    """What a question such as "Shall I open Spotify?" offers to do; empty if it is no offer."""
    found = re.search(rf"\b(?:{_any_of('offer')})\b(.+)\?", question, re.IGNORECASE)
    return found[1].strip(" ,") if found else ""


def _beside(answer: str, text: str) -> list[str] | None:
    """The words that are neither that answer nor courtesy. None if the answer is not there."""
    rest, found = re.subn(rf"\b(?:{_any_of(answer)})(?![\w'])", " ", plain(text[:_LONGEST].replace(",", " ")))
    return re.sub(rf"\b(?:{_any_of('courtesy')})\b", " ", rest).split() if found and len(text) <= _LONGEST else None


def _any_of(name: str) -> str:
    return "|".join(sorted(listed(name), key=len, reverse=True))
