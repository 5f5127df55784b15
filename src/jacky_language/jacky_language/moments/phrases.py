"""Finds the phrases of a text that tell a time, by the rules under `[moments]` in a language's `phrases/text.toml`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from text_to_num import alpha2digit

from jacky_common.languages.phrases import tables
from jacky_language.dates import months, weekdays
from jacky_language.quantities import respelt
from jacky_language.words import fold, plain_letters

MAX_CHARACTERS = 600
_TOKEN = re.compile(
    r"\d{4}-\d\d-\d\d(?:t\d\d:\d\d)?|\d+(?:[.:,]\d+)*(?:\.|(?:st|nd|rd|th)\b)?|[^\W\d_]+|%", re.IGNORECASE
)
_ISO = r"(?P<year>\d{4})-(?P<numbered>\d\d)-(?P<day>\d\d)(?:t(?P<exact>)(?P<hour>\d\d):(?P<minute>\d\d))?"


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    """In the text."""
    means: str | int
    parts: Mapping[str, str]
    """The rule's groups. A rule with alternatives numbers them, as `hour` and `hour2`; here the number is gone."""


def phrases(text: str, language: str) -> list[Phrase]:
    """In the order of the text."""
    tokens = list(_tokens(text[:MAX_CHARACTERS], language))
    spoken = " ".join(word for word, _, _ in tokens)
    places = [(start, end) for word, start, end in tokens for _ in range(len(word) + 1)]
    found = []
    for pattern, means in _rules(language):
        for match in pattern.finditer(spoken):
            parts = {name.rstrip("23"): words for name, words in match.groupdict().items() if words is not None}
            if parts.pop("fourth", ""):  # "cuarto" stays a word, since it is a quarter too
                parts["nth"] = "4"
            found.append(Phrase(places[match.start()][0], places[match.end() - 1][1], means, parts))
            spoken = spoken[: match.start()] + "#" * len(match[0]) + spoken[match.end() :]
    return sorted(found, key=lambda phrase: phrase.start)


def cue(name: str, language: str) -> str:
    """One of the language's patterns beside its rules, for folded text."""
    pattern = tables("text")[language]["moments"][name]
    return rf"\b(?:{plain_letters(pattern)})\b"


def _tokens(text: str, language: str) -> Iterator[tuple[str, int, int]]:
    """Each folded word with its place. A number is in digits, also one of a few words, and an ordinal ends in a dot."""
    compounds, found = tables("text")[language]["compounds"], list(_TOKEN.finditer(text))
    also_spelt = tables("text")[language]["moments"]["also_spelt"]
    while found:
        first = found.pop(0)
        word, end = first[0].lower(), first.end()
        if fold(word) in also_spelt:
            word = also_spelt[fold(word)]
        elif word.isalpha() and len(word) > 2 and (number := _number(word, language)):
            word = number
            run = [each[0].lower() for each in (first, *found[:2])]
            more = len(run[1 : 3 if " ".join(run[:2]) in also_spelt else 2])  # "treinta y cinco"
            if more and number.isdigit() and (whole := _number(" ".join(run[: more + 1]), language)):
                word, end, found = whole, found[more - 1].end(), found[more:]
        elif word[0].isdigit() and not compounds:  # there a dot after digits only ends the sentence
            word = word.rstrip(".")
        word = re.sub(r"(?<=\d)(st|nd|rd|th)$", ".", fold(word))
        joined = re.fullmatch(rf"({_any(weekdays(language))})(\w{{4,}})", word) if compounds else None
        yield from ((part, first.start(), end) for part in (joined.groups() if joined else (word,)))


def _number(words: str, language: str) -> str:
    digits = alpha2digit(respelt(words, language), language, 0)
    return str(digits) if re.fullmatch(r"\d+(\.|st|nd|rd|th)?", digits) else ""


def _any(names: list[str]) -> str:
    return "|".join(map(fold, names))


@cache
def _rules(language: str) -> list[tuple[re.Pattern[str], str | int]]:
    lexicon, days = tables("text")[language], _any(weekdays(language))
    units = "|".join(words for unit, words in lexicon["dates"]["units"].items() if unit != "weekend")
    short_months = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in map(fold, months(language)))
    parts = {
        "weekday": f"(?P<weekday>{days})",
        "weekdays": days,
        "days": f"(?:{days})(?:(?: {lexicon['quantities']['join']})? (?:{days}))*",
        "month": f"(?P<month>{short_months})",
        "unit": f"(?P<unit>{units})",
        "units": units,
        "marker": lexicon["moments"]["marker"],
        "year": lexicon["moments"]["year"],
    }
    written = (
        (re.sub(r"%(\w+)%", lambda part: parts[part[1]], rule), means) for rule, means in lexicon["moments"]["rules"]
    )
    return [
        (re.compile(rf"(?<![^ ])(?:{plain_letters(rule)})(?![^ ])"), means) for rule, means in [(_ISO, ""), *written]
    ]
