"""A sum or a conversion in words, as signs: "12 * 7 - 3", "5 miles -> km". Nothing is computed here."""

import re

from text_to_num import alpha2digit

from jacky_common.languages.phrases import CODES, tables
from jacky_common.text import scrubbed
from jacky_language.detection import language_of
from jacky_language.quantities import respelt

INTO = " -> "
MAX_CHARACTERS = 300
_NUMBER = r"-?\d+(?:\.\d+)?"
_SIGNS = str.maketrans({"×": "*", "·": "*", "÷": "/", "−": "-", "–": "-", "$": "", "€": "", "£": ""})
_RUN = re.compile(r"[-(√\d.][-+*/^%()√\d. ]*")


def sum_in(text: str) -> str:
    """Empty unless it has every number of the text: half a sum would give a wrong result."""
    if len(text) > MAX_CHARACTERS:
        return ""
    own = language_of(text)
    return next(filter(None, (_read(text, code) for code in sorted(CODES, key=lambda code: code != own))), "")


def _read(text: str, language: str) -> str:
    table = tables("text")[language]["sums"]
    typed = scrubbed(text).lower().translate(_SIGNS)
    said = alpha2digit(respelt(typed, language), language, 0).strip(" ¿?!.=")
    for pattern, signs in table["signs"]:
        said = re.sub(_pattern(pattern), signs, said)
    for pattern in table["conversions"]:
        found = re.search(_pattern(pattern), re.sub(r"- (?=\d)", "-", said))
        if found and not re.search(r"\d", found.string[: found.start()]):
            unit, into = (_unit(found[part], language) for part in ("unit", "into"))
            return f"{found['much'] if found['much'][-1].isdigit() else 1} {unit}{INTO}{into}"
    runs = [run.strip(" .") for run in _RUN.findall(said) if re.search(r"\d", run)]
    return " ".join(runs[0].split()) if len(runs) == 1 and re.search(r"\d.*[-+*/^].*\d|√", runs[0]) else ""


def _unit(words: str, language: str) -> str:
    for pattern, name in tables("text")[language]["sums"]["units"]:
        words = re.sub(pattern, name, words.strip())
    return words


def _pattern(source: str) -> str:
    """A word in it is a whole word."""
    return rf"(?<![^\W\d])(?:{source.replace('N', _NUMBER)})(?![^\W\d])" if source[0] != " " else source
