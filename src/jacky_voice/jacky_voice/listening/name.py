"""Finds where an utterance calls Jacky. Whisper spells a name as it likes, so names are compared by their sound."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher

from jacky_language.words import listed, words
from jacky_voice import espeak

_ALIKE = {"a": "æɛeɑɐ", "i": "ɪᵻyʏ", "o": "ɒɔʌøœ", "u": "ʊ", "ə": "ɜ", "r": "ɹɾʁ", "ʃ": "ʒ"}
_ALIKE |= {"p": "b", "t": "d", "k": "ɡ", "f": "v", "s": "z", "": " ˈˌːʲʔ"}
_SOUNDS = str.maketrans({symbol: sound for sound, symbols in _ALIKE.items() for symbol in symbols})
_SPELLING = 0.85
"""Above it a word with as many syllables counts too: "Keira" for Kira, but not "tacky" for Jacky."""
_ASIDES = ("courtesy", "greeting", "yes", "no")
_MARKS = tuple(",.!?:;…")


@dataclass(frozen=True)
class Address:
    text: str
    """The words that are for Jacky, with its name spelt rightly."""
    rest: str
    """The same without the name."""
    calls: bool = False


class Name:
    """Not for two threads at once: eSpeak's state is global."""

    def __init__(self, name: str, language: str, also: str = "") -> None:
        self.text = name
        self.spellings = tuple(filter(None, (name, also)))
        self._accents = {language, "en"}  # a German says "Jacky" the English way, and Whisper may write it either way
        self._known = [(_letters(spelling), self._sounds(spelling)) for spelling in self.spellings]
        self._longest = max(len(words(spelling)) for spelling in self.spellings) + 1  # "Jack E."

    def address(self, text: str, *, needed: bool) -> Address:
        """Where the name is not `needed`, a word that sounds like it may well be someone else's, and is left alone."""
        for sentence, start, end, opens in self._places(text):
            if not self._is_name(text[start:end]):
                continue
            before, after = text[:start], text[end:]
            if needed and opens and words(after):
                before = text[sentence:start]  # the sentences before the call were for someone else
            if needed and not opens and not before.rstrip().endswith(","):
                before = f"{before.rstrip()}, "
            is_set_off = (opens or before.rstrip().endswith(",")) and _pauses(after)
            return Address(f"{before}{self.text}{after}" if needed or is_set_off else text, before + after, calls=True)
        return Address(text, text)

    def _places(self, text: str) -> Iterator[tuple[int, int, int, bool]]:
        """Where a call can stand: opening a sentence, or else before a mark. With the start of that sentence."""
        found, sentence, opens = words(text), 0, True
        for at, word in enumerate(found):
            if at and re.search("[.!?…]", text[found[at - 1].end : word.start]):
                sentence, opens = word.start, True
            for last in found[at : at + self._longest]:
                if opens or _pauses(text[last.end :]):
                    yield sentence, word.start, last.end, opens
            opens &= any(word.text in listed(kind) for kind in _ASIDES)

    def _is_name(self, heard: str) -> bool:
        letters, sounds = _letters(heard), self._sounds(heard)
        return any(
            not sounds.isdisjoint(known_sounds)
            or (
                SequenceMatcher(None, letters, known_letters).ratio() > _SPELLING
                and not _syllables(sounds).isdisjoint(_syllables(known_sounds))
            )
            for known_letters, known_sounds in self._known
        )

    def _sounds(self, text: str) -> set[str]:
        spoken = " ".join(text[word.start : word.end] for word in words(text))
        phonemes = ("".join(espeak.transcribe(spoken, accent)) for accent in self._accents)
        # eSpeak's English ends "Jacke" in a short i, where the name has a long one.
        return {re.sub("ɪ$", "ə", each).translate(_SOUNDS) for each in phonemes} - {""}


def _pauses(after: str) -> bool:
    return not after.strip() or after.lstrip().startswith(_MARKS)


def _letters(text: str) -> str:
    return "".join(word.text for word in words(text))


def _syllables(sounds: set[str]) -> set[int]:
    return {len(re.findall("[aiouə]+", each)) for each in sounds}
