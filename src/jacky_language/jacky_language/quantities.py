"""Numbers and lengths of time, in digits or in the words of any language."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from text_to_num import alpha2digit, text2num

from jacky_common.languages.phrases import CODES, tables
from jacky_common.text import scrubbed
from jacky_language.detection import language_of
from jacky_language.words import fold

_TOKEN = re.compile(r"[^\W\d_]{2,}\d+|\d{1,3}(?:,\d{3})+(?!\d)|\d{1,15}(?:[.,]\d{1,9})?|[^\W\d_]+|[%.;:!?]")
_FOREIGN = ("fr", "it", "pt", "nl")
_LONGEST_NUMBER = 8  # words
_LONGEST_WORD = 60  # letters
_NEXT_UNIT = {86400: 3600, 3600: 60, 60: 1}


@dataclass(frozen=True)
class Quantity:
    value: float
    unit: float = 0
    """Seconds in one, or 0 for a plain number."""
    continues: bool = False
    """It follows the one before with at most an "and" between them."""


@dataclass(frozen=True)
class _Atom:
    kind: str
    value: float = 0
    word: str = ""


_OTHER = _Atom("other")


def numbers(text: str) -> list[float]:
    """Every number in the text, in order: "twenty-five", "2.5", "fünfzig", and the 0.5 of "half an hour"."""
    return [quantity.value for quantity in quantities(text)]


def durations(text: str) -> list[int]:
    """Every length of time in the text, in seconds. "1 hour and 5 minutes" is one."""
    totals: list[float] = []
    unit = 0.0
    for quantity in quantities(text):
        if quantity.unit and quantity.continues and quantity.unit < unit:
            totals[-1] += quantity.value * quantity.unit
        elif quantity.unit:
            totals.append(quantity.value * quantity.unit)
        unit = quantity.unit
    return [round(total) for total in totals]


def foreign_numbers(text: str) -> list[float]:
    """Number words of languages that have no lexicon. Many are words in English too, so this is a last resort."""
    for code in _FOREIGN:
        digits = re.findall(r"\b\d+\b", alpha2digit(scrubbed(text[: _LONGEST_WORD * 10]), code, 2))
        if digits:
            return [float(number) for number in digits]
    return []


def is_quantity(word: str) -> bool:
    """Whether a folded word is a number, a fraction or a unit."""
    if any(_false_friends(code).fullmatch(word) for code in CODES):
        return False
    return word[:1].isdigit() or any(atom.kind in ("number", "fraction", "unit", "percent") for atom in _split(word))


def respelt(text: str, language: str) -> str:
    """Lower-case text as text2num needs it: "veintidos" with its accent, and "por ciento", which is no 100, as "%"."""
    for typed, spelling in _spellings(language):
        text = typed.sub(spelling, text)
    return text


def is_only_quantity(text: str) -> bool:
    return bool(quantities(text)) and _OTHER not in _atoms(text.strip(" .!"))


def quantities(text: str) -> list[Quantity]:
    atoms = [*_atoms(text), _OTHER, _OTHER, _OTHER]
    found: list[Quantity] = []
    at, ended = 0, -9
    while at < len(atoms) - 3:
        value, end = _amount(atoms, at)
        if value is None:
            at += 1
            continue
        adjacent = at == ended
        continues = adjacent or (at == ended + 1 and atoms[ended].kind == "join")
        before = found[-1].unit if continues else 0
        unit = 0.0
        if atoms[end].kind == "unit":
            unit, end = atoms[end].value, end + 1
        elif before and 0 < value < 1:  # "an hour and a half"
            value, unit = value * before, 1
        elif before and adjacent and value < 60 and atoms[end].kind != "percent":  # "1 minute 30"
            unit = _NEXT_UNIT.get(int(before), 0)
        found.append(Quantity(value, unit, continues))
        at = ended = end
    return found


def _amount(atoms: Sequence[_Atom], at: int) -> tuple[float | None, int]:
    """The amount that starts at `at`, and where it ends."""
    value: float | None = None
    if atoms[at].kind == "article" and atoms[at + 1].kind == "unit":
        return 1, at + 1
    if [atom.kind for atom in atoms[at : at + 3]] == ["unit", "join", "fraction"]:  # "hora y media"
        return 1, at
    if atoms[at].kind == "article" and atoms[at + 1].kind in ("fraction", "number"):
        at += 1
    if atoms[at].kind == "digits":
        value, at = atoms[at].value, at + 1
    elif atoms[at].kind == "number":
        value, at = _spelt(atoms, at)
    if value is not None and atoms[at].kind == "join":  # "two and a half"
        half = at + 1 + (atoms[at + 1].kind == "article")
        if atoms[half].kind == "fraction":
            return value + atoms[half].value, half + 1
    if atoms[at].kind == "fraction":  # "three quarters of an hour"
        value, at = (value or 1) * atoms[at].value, at + 1
        if atoms[at].kind == "article" and atoms[at + 1].kind == "unit":
            at += 1
    return value, at


def _spelt(atoms: Sequence[_Atom], at: int) -> tuple[float, int]:
    """The longest run of words from `at` that is one number. It may end in an article: "treinta y un minutos"."""
    for end in range(min(at + _LONGEST_NUMBER, len(atoms)), at + 1, -1):
        run = atoms[at:end]
        ends_in_one = [atom.kind for atom in atoms[end - 2 : end + 1]] == ["join", "article", "unit"]
        if (run[-1].kind == "number" or ends_in_one) and all(atom.word for atom in run):
            value = _cardinal(" ".join(atom.word for atom in run))
            if value is not None:
                return value, end
    return atoms[at].value, at + 1


def _cardinal(spelt: str) -> int | None:
    for code in CODES if len(spelt) > 1 else ():  # the library takes the letter "o" for a zero
        for spelling in dict.fromkeys((spelt, spelt.replace("ue", "ü").replace("oe", "ö"))):
            with contextlib.suppress(ValueError):
                return int(text2num(spelling, code))
    return None


def _atoms(text: str) -> Iterator[_Atom]:
    plain = fold(text).replace("1⁄2", " half ")
    for code, lexicon in tables("text").items():
        plain = re.sub(rf"\b(?:{fold('|'.join(lexicon['no_number']))})\b", "x", plain)
        plain = respelt(plain, code)
        if _false_friends(code).search(plain) and language_of(text) != code:
            plain = _false_friends(code).sub("x", plain)
    after_digits = False
    for token in _TOKEN.findall(plain):
        if token[0].isdigit():
            thousands = re.fullmatch(r"\d{1,3}(,\d{3})+", token)
            yield _Atom("digits", float(token.replace(",", "" if thousands else ".")))
        else:
            atoms = _split(token)
            if atoms[0].kind == "symbol":
                yield _Atom("unit", atoms[0].value) if after_digits else _OTHER
            elif atoms[0].kind != "skip":
                yield from atoms
        after_digits = token[0].isdigit()


@cache
def _false_friends(code: str) -> re.Pattern[str]:
    """Its words for quantities that mean something else in another language, as the Spanish "once" does.

    Before one of its own units they are not in doubt: "once minutos".
    """
    lexicon = tables("text")[code]
    listed = fold(lexicon["false_friends"]).split()
    units, skips = ("|".join(re.findall(r"[^\W\d]+", fold(lexicon["quantities"][kind]))) for kind in ("unit", "skip"))
    return re.compile(rf"\b(?:{'|'.join(listed) or '(?!)'})\b(?! (?:(?:{skips}) )?(?:{units})\b)")


@cache
def _spellings(code: str) -> list[tuple[re.Pattern[str], str]]:
    table = tables("text")[code]["quantities"]
    accented = [(fold(word), word) for word in re.findall(r"[^\W\d]+", table["number"]) if fold(word) != word]
    percents = [(phrase.replace("_", " "), "%") for phrase in table["percent"].split() if "_" in phrase]
    return [(re.compile(rf"\b{typed}\b"), spelling) for typed, spelling in accented + percents]


@lru_cache(maxsize=4096)
def _split(word: str) -> tuple[_Atom, ...]:
    """A word's atoms. German writes several as one: "zweieinhalb", "Dreiviertelstunde"."""
    table, endings = _table()
    if word in table:
        return table[word]
    if len(word) > _LONGEST_WORD:
        return (_OTHER,)
    if (value := _cardinal(word)) is not None:
        return (_Atom("number", value, word),)
    for ending in filter(word.endswith, endings):
        if (start := _split(word.removesuffix(ending)))[-1].kind in ("number", "fraction"):
            return (*start, *table[ending])
    return (_OTHER,)


@cache
def _table() -> tuple[dict[str, tuple[_Atom, ...]], list[str]]:
    """The words that are no plain numbers, and those of them that can end a compound."""
    table: dict[str, tuple[_Atom, ...]] = {"%": (_Atom("percent"),)}
    endings: list[str] = []
    for lexicon in tables("text").values():
        for kind, listing in lexicon["quantities"].items():
            for word, _, value in (entry.partition("=") for entry in fold(listing).split()):
                atom = _Atom(kind, float(value or 0), word if kind in ("join", "article") else "")
                table[word] = (_Atom("join"), _Atom("fraction", atom.value)) if kind == "and_fraction" else (atom,)
                endings += [word] if lexicon["compounds"] and kind in ("unit", "fraction", "and_fraction") else []
    return table, sorted(endings, key=len, reverse=True)
