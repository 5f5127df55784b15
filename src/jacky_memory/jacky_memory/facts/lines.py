"""A fact list as people write and save it: plain lines, or a spreadsheet's table."""

import csv
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from jacky_language.dates import months
from jacky_memory.language.lexicon import languages
from jacky_memory.refusals import Refusal, within
from jacky_memory.store.records import MAX_FACT, MAX_NAME

MAX_LINES = 2_000

_DELIMITERS = ",;\t"
_COLUMNS = 'Put a first line above that names the columns, such as "fact,category".'
_QUOTED = r'"(?:[^"]|"")*+"'


@dataclass(frozen=True)
class Item:
    """One line of the list."""

    text: str
    category: str = ""

    def __str__(self) -> str:
        """In quotes if it would be read as anything else, such as a comment or a heading."""
        is_plain = _item(self.text) == Item(self.text) and not (_has_columns(self.text) or _header(self.text))
        text = self.text if is_plain else '"' + self.text.replace('"', '""') + '"'
        return f"[{self.category}] {text}" if self.category else text


def parse(text: str, *, is_table: bool = False) -> list[Item]:
    """One fact a line, with an optional `[category]`, bullet or number in front. `# ` or `> ` starts a comment.

    A category alone on a line, also as "Work:", holds for the lines below it. A first line that names columns makes
    it a table.
    """
    lines = unicodedata.normalize("NFC", text).splitlines()
    if len(lines) > MAX_LINES:
        raise Refusal(f"The list has {len(lines):,} lines; the limit is {MAX_LINES:,}.")
    for number, line in enumerate(lines, 1):
        if re.search(r"[\0-\x08\x0e-\x1b]", line):
            raise Refusal(f"Line {number} is not text. Save the list as plain text in UTF-8.")
    first = next((line for line in lines if line.strip()), "")
    header = _header(first)
    found = _rows(lines, *header, after=lines.index(first) + 1) if header else _listed(lines, is_table=is_table)
    items = (Item(within(MAX_FACT, f"fact on line {number}", item.text), item.category) for number, item in found)
    return list(dict.fromkeys(items))


def _listed(lines: list[str], *, is_table: bool) -> Iterator[tuple[int, Item]]:
    heading = ""
    for number, line in enumerate(lines, 1):
        line = line.rstrip(_DELIMITERS) if is_table else line
        if _has_columns(line) or (is_table and re.search(r"[,;]\S", re.sub(_QUOTED, "", line))):
            raise Refusal(f"Line {number} has several columns. {_COLUMNS}")
        if (item := _item(" ".join(line.split()))).text:
            yield number, Item(item.text, item.category or heading)
        heading = heading if item.text else item.category or heading


def _item(line: str) -> Item:
    """With no text for a heading, a comment or an empty line."""
    line = re.sub(r"^(\w{1,30}(?: \w{1,9})?):$", r"[\1]", line)
    month = "|".join(name for code in languages() for name in months(code))  # "3. Mai" is a date
    parts = re.fullmatch(rf"(?:[-*+•–] |\d+\) |\d+\. (?!(?:{month})\b))?(?:\[([^\]]{{0,40}})\]:? ?)?(.*)", line, re.S)
    assert parts is not None
    category, text = (parts[1] or "").strip().lower(), parts[2]
    if re.fullmatch(_QUOTED, text):
        return Item(text[1:-1].replace('""', '"').strip(), category)
    return Item("") if re.match(r"(?:#+|>)(?: |$)", text) else Item(text, category)


def _has_columns(line: str) -> bool:
    """A tab after a bullet or a number parts nothing."""
    cells = re.sub(r"^\s*(?:[-*+•–]|\d+[.)]|\[[^\]]*\]:?)?\s*", "", line).strip()
    return "\t" in cells or bool(re.match(rf"{_QUOTED}[,;]\S|[^\"]*[,;]{_QUOTED}(?:$|[,;]\S)", cells))


def _header(line: str) -> tuple[str, int, int | None] | None:
    """The delimiter, and the places of the fact and of its category."""
    for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True)[:1]:
        names = [cell.strip(' "').lower() for cell in line.split(delimiter)]
        fact, category = (next((at for at, name in enumerate(names) if name in _names(of)), None) for of in _NAMED)
        if fact is not None and all(len(name.split()) <= 2 for name in names):
            return delimiter if len(names) > 1 else "\0", fact, category
    return None


_NAMED = ("fact_columns", "category_columns")


def _names(column: str) -> list[str]:
    return [name for language in languages().values() for name in language.phrases[column].split()]


def _rows(
    lines: list[str], delimiter: str, fact: int, category: int | None, *, after: int
) -> Iterator[tuple[int, Item]]:
    width = len(lines[after - 1].split(delimiter))
    rows = csv.reader((f"{line}\n" for line in lines[after:]), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for row in rows:
            cells = [" ".join(cell.split()) for cell in row] + [""] * width
            if any(cells[width:]):
                raise Refusal(f"Line {after + rows.line_num} has more columns than the first. Put its fact in quotes.")
            if cells[fact]:
                label = "" if category is None else re.sub(r"[][]", "", cells[category].lower())[: MAX_NAME // 5]
                yield after + rows.line_num, Item(cells[fact], label)
    except csv.Error as error:
        raise Refusal(f"Line {after + rows.line_num} is no row of a table: {error}.") from None
