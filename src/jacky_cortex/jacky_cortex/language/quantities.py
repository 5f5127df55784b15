"""Numbers and lengths of time, in digits or in the words of any language."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from jacky_cortex.language.lexicon import fold, languages

_TOKEN = re.compile(r"[^\W\d_]{2,}\d+|\d{1,3}(?:,\d{3})+(?!\d)|\d{1,15}(?:[.,]\d{1,9})?|[^\W\d_]+|[%.;:!?]")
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


def is_quantity(word: str) -> bool:
    """Whether a folded word is a number, a fraction or a unit."""
    return word[:1].isdigit() or any(atom.kind in ("number", "fraction", "unit", "percent") for atom in _split(word))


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


def _amount(atoms: list[_Atom], at: int) -> tuple[float | None, int]:
    """The amount that starts at `at`, and where it ends."""
    value: float | None = None
    if atoms[at].kind == "article" and atoms[at + 1].kind == "unit":
        return 1, at + 1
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


def _spelt(atoms: list[_Atom], at: int) -> tuple[float, int]:
    total, at = atoms[at].value, at + 1
    while True:
        joined = atoms[at].kind == "join" and total >= 100
        part = atoms[at + joined]
        if part.kind != "number":
            return total, at
        if part.value >= 100 and not joined and total % 1000 < part.value:
            total += total % 1000 * (part.value - 1)
        elif (total >= 20 and total % 10 == 0 and part.value < 10) or (total % 100 == 0 and 0 < part.value < total):
            total += part.value
        else:
            return total, at
        at += 1 + joined


def _atoms(text: str) -> Iterator[_Atom]:
    plain = fold(text).replace("1⁄2", " half ")
    for language in languages().values():
        plain = language.pattern("no_number").sub("x", plain)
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


@lru_cache(maxsize=4096)
def _split(word: str) -> tuple[_Atom, ...]:
    """A word's atoms. German writes several as one: "fünfundzwanzig", "Dreiviertelstunde"."""
    table, parts = _table()
    if word in table:
        return (table[word],)
    pieces = parts.findall(word)
    if not word or "".join(pieces) != word:
        return (_OTHER,)
    atoms = [_Atom("number", 1) if table[piece].kind == "article" else table[piece] for piece in pieces]
    for at in range(len(atoms) - 2):
        ones, join, tens = atoms[at : at + 3]
        if (ones.kind, join.kind, tens.kind) == ("number", "join", "number") and ones.value < 10:
            return (*atoms[:at], tens, ones, *atoms[at + 3 :])
    if atoms[-1].kind == "fraction" and len(atoms) > 2:  # "zweieinhalb"
        atoms[-2] = _Atom("join")
    return tuple(atoms)


@cache
def _table() -> tuple[dict[str, _Atom], re.Pattern[str]]:
    table = {"%": _Atom("percent")}
    joinable: list[str] = []
    for language in languages().values():
        for kind, words in language.quantities.items():
            table.update({word: _Atom(kind, value) for word, value in words.items()})
            if language.compounds and kind not in ("symbol", "skip"):
                joinable += words
    return table, re.compile("|".join(sorted(joinable, key=len, reverse=True)))
