"""Turns written text into what a person would read aloud, word by word. Plain numbers are left to the voice."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from jacky_voice.language import Language, language

LONGEST_WORD = 80
"""Of a longer run of characters, such as a key or a hash, only this many are read."""
_GLUE = "\0"
"""Stands for the space in a phrase that is read as one: "3 €", "z. B."."""

Rule = tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]


@dataclass(frozen=True)
class Word:
    written: str
    said: str
    """Empty for an emoji or a bullet; several words for "$3.50"."""


def speakable(text: str, code: str) -> list[Word]:
    phrases, rules = _reader(code)
    text = " ".join(text.replace(_GLUE, " ").split())
    words = []
    for token in phrases.sub(lambda phrase: phrase[0].replace(" ", _GLUE), text).split():
        said = written = token.replace(_GLUE, " ")
        said = unicodedata.normalize("NFC", said[: 10 * LONGEST_WORD])
        for pattern, reading in rules:
            said = pattern.sub(reading, said)
        # Symbols are emoji and drawing; "Cf" and the variation selector are what joins emoji.
        kept = (c for c in said if unicodedata.category(c)[0] not in "SC" and c not in "\ufe0f\u20e3")
        said = re.sub(r" (?=[.,;:!?]+$)", "", " ".join("".join(kept).split()))
        words.append(Word(written, said[:LONGEST_WORD]))
    return words


@cache
def _reader(code: str) -> tuple[re.Pattern[str], list[Rule]]:
    words = language(code)
    number = r"(?<![\d.,])\d+(?:[.,]\d+)*"
    sign, scale = _any(words.currencies), rf"(?: (?P<scale>{_any(words.scales)})\b)?"
    hour_word = re.escape(words.full_hour.split()[-1])
    phrases = {
        rf"(?<!\w)(?:{_any(words.abbreviations)})": lambda m: words.abbreviations[m[0]],
        rf"(?P<sign>{sign}) ?(?P<amount>{number}){scale}": lambda m: _money(m, words),
        rf"(?P<amount>{number}){scale} ?(?P<sign>{sign})": lambda m: _money(m, words),
        rf"(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?!:?\d)(?: {hour_word})?": lambda m: _time(m, words),
        rf"({number}) ?({_any(words.units)})(?!\w)": lambda m: _counted(m[1], words.units[m[2]], words),
    }
    if words.days:
        day = rf"(?<!\w)({_any(words.day_endings)})0?([1-9]|[12]\d|3[01])\. (?={_any(words.months)})"
        phrases[day] = lambda m: f"{m[1]}{words.days[int(m[2]) - 1]}{words.day_endings[m[1]]} "
    rules: dict[str, str | Callable[[re.Match[str]], str]] = {
        r"\]\([^)]*\)": "",  # a Markdown link's target
        r"^```\w*|^(?:[-•>]|#+)$": "",
        r"(?:https?://(?:www\.)?|www\.)([\w-]+(?:\.[\w-]+)*)\S*?(?=[.,;:!?)>*]*$)": r"\1",
        r"(?<=\w)\.(?=[a-z]{2})": f" {words.dot} ",
        r"(?<!\d)(\d{4})-(0[1-9]|1[0-2])-([0-3]\d)(?!\d)": lambda m: _date(m, words),
        r"(?<![\d-])(\d{1,3})-(?=\d{1,3}(?![\d-]))|(\d)–(?=\d)": rf"\1\2 {words.range_word} ",
        rf"(?<!\w)[-−](?=\d|{sign})": f"{words.minus} ",
        r"(?<=\d)\*(?=\d)": "×",
        r"[¼½¾⅓⅔⅛]": lambda m: " " + unicodedata.normalize("NFKC", m[0]).replace("⁄", "/"),
        rf"(?<![\d/.,])([1-9])/({_any(words.fractions)})(?![\d/])": lambda m: _fraction(m, words),
        **phrases,
        _any(words.symbols): lambda m: f" {words.symbols[m[0]]} ",
        r"[—–]": ", ",
        r"[*\"“”„«»#]": "",
        r"[_|\\\[\]{}()<>]": " ",
    }
    unnamed = "|".join(re.sub(r"\?P<\w+>", "", pattern) for pattern in phrases)
    return re.compile(unnamed), [(re.compile(pattern), reading) for pattern, reading in rules.items()]


def _any(choices: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(choices, key=len, reverse=True)))


def _counted(number: str, names: tuple[str, str], words: Language) -> str:
    return f"{words.one} {names[0]}" if number == "1" else f"{number} {names[1]}"


def _fraction(match: re.Match[str], words: Language) -> str:
    return _counted(match[1], words.fractions[match[2]], words) if int(match[1]) < int(match[2]) else match[0]


def _money(match: re.Match[str], words: Language) -> str:
    names = words.currencies[match["sign"]]
    whole, _, fraction = match["amount"].partition(words.decimal_mark)
    if match["scale"] or len(fraction) not in (0, 2):
        return " ".join(filter(None, (match["amount"], match["scale"], names[1])))
    large, small = _counted(whole, names[:2], words), _counted(fraction.lstrip("0"), names[2:], words)
    if not fraction.strip("0"):
        return large
    return small if whole == "0" else f"{large} {words.and_word} {small}"


def _time(match: re.Match[str], words: Language) -> str:
    hour, minute = int(match[1]), int(match[2])
    form = words.full_hour if minute == 0 else words.early_minutes if minute < 10 else words.minutes
    return form.format(hour=words.one if hour == 1 else hour, minute=minute)


def _date(match: re.Match[str], words: Language) -> str:
    return words.date.format(year=match[1], month=words.months[int(match[2]) - 1], day=int(match[3]))
