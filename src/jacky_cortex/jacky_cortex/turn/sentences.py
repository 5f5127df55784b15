"""Cuts a stream of words into whole sentences, without Markdown."""

import re

from jacky_language.sentences import sentences

LONGEST = 400
"""Characters. A model that never ends its sentence is cut at a space, so that speech goes on."""

_CLAUSE = re.compile(r"(?:[\w'’-]+,? ){2,}[\w'’-]*[^\W\d][,;:]")
"""Three plain words or more, so that it is more than a filler; after a digit a comma may be a number's."""
_MARKDOWN = re.compile(r"^\s*(?:#+|[-*•>])\s+|\*+(?=[^\s\d*])|(?<=[^\s\d*])\*+|\*\*+|`+")


class Sentences:
    def __init__(self, language: str) -> None:
        self._language = language
        self._open = ""

    def feed(self, words: str) -> list[str]:
        """The sentences that these words complete. A sentence is complete once the next has begun."""
        *lines, last = (self._open + words).split("\n")
        done = [sentence for line in lines for sentence in self._split(line)]
        *whole, self._open = self._split(last) or [last]
        if whole and re.search(r"\d\.\s*$", whole[-1]) and re.fullmatch(r"\w+", self._open):
            self._open = f"{whole.pop()} {self._open}"  # "3. Okt": only the whole word tells an ordinal from an ending
        done += whole
        while len(self._open) > LONGEST:
            cut = self._open.rfind(" ", 1, LONGEST) + 1 or LONGEST
            done.append(self._open[:cut])
            self._open = self._open[cut:]
        plain = (" ".join(_MARKDOWN.sub("", sentence).split()) for sentence in done)
        return [sentence for sentence in plain if any(character.isalnum() for character in sentence)]

    def ended(self) -> list[str]:
        """The open sentence, if it has most likely ended. That saves the wait for the next token."""
        is_whole = re.search(r"[^\W\d]{2}[.!?]$", self._open) and self._split(f"{self._open} Smith")[1:]
        return self.feed("\n") if is_whole else []

    def first_clause(self) -> str:
        """All that is open, if it is a clause that can be spoken ahead of its sentence."""
        clause = " ".join(self._open.split())
        return clause if _CLAUSE.fullmatch(clause) else ""

    def finish(self, *, whole_only: bool = False) -> list[str]:
        """What is left. With `whole_only`, a sentence that breaks off is dropped."""
        if whole_only and not re.search(r"[.!?][\"')”]?\s*$", self._open):
            self._open = ""
        return self.feed("\n")

    def _split(self, line: str) -> list[str]:
        parts = sentences(line, self._language)
        if parts:  # the tail is taken from the line itself, so that no space between two pieces is lost
            parts[-1] = line[line.rindex(parts[-1]) :]
        return parts
