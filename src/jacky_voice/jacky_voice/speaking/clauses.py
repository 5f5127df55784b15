"""Breaks a sentence where a speaker would breathe, so that its start can play while the rest is made."""

from collections.abc import Iterator, Sequence

from jacky_voice.language import Language
from jacky_voice.speaking.speakable import Word

SHORTEST = 4
"""Words in a clause, except in the one that opens a reply: there "Sure," is worth having early."""
LONG = 60
LONGEST = 200
"""In letters. Past the first a conjunction will do as a break, and past the second any word."""
LETTERS_PER_DIGIT = 10


def clauses(words: Sequence[Word], language: Language, *, opening: bool) -> Iterator[Sequence[Word]]:
    start, letters = 0, 0
    for index, word in enumerate(words):
        length = len(word.said) + 1 + LETTERS_PER_DIGIT * sum(map(str.isdigit, word.said))
        count, first = index - start, opening and start == 0
        at_mark = count >= (1 if first else SHORTEST) and words[index - 1].said.endswith((",", ";", ":"))
        at_joint = count >= SHORTEST and word.said in language.conjunctions and (first or letters > LONG)
        if ((at_mark or at_joint) and len(words) - index > 1) or (count and letters + length > LONGEST):
            yield words[start:index]
            start, letters = index, 0
        letters += length
    if start < len(words):
        yield words[start:]
