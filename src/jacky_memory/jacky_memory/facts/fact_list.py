"""The facts about the user, as the head of every prompt has them and as the owner edits them."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from jacky_memory.language.lexicon import named
from jacky_memory.records import MAX_FACT, Fact
from jacky_memory.refusals import Refusal, within

BYTES_A_TOKEN = 3
"""English takes about four, and German three and a half."""
MAX_LINES = 2_000

Line = tuple[str, list[Fact]]


def joined(facts: Iterable[Fact]) -> list[Line]:
    """Facts that differ only in their value, in one sentence: "Alice likes jazz and the garden." """
    groups: dict[tuple[str, ...], list[Fact]] = {}
    for fact in facts:
        before, value, after = fact.text.rpartition(fact.value or fact.text)
        joins = before and value and not fact.role and not fact.denied
        groups.setdefault((before, after, fact.field) if joins else (fact.id, "", ""), []).append(fact)
    return [
        (before + named(group[0].language).listed([fact.value for fact in group]) + after, group)
        if len(group) > 1
        else (group[0].text, group)
        for (before, after, _), group in groups.items()
    ]


@dataclass(frozen=True)
class FactList:
    text: str
    left_out: list[Fact]
    """Beyond the budget. They are kept, and recalled when a request is about them."""


def consolidated(facts: Sequence[Fact], max_lines: int, max_bytes: int) -> FactList:
    """Merging rewords nothing and changes no stored fact. Where it is not enough, the oldest facts are left out."""
    by_worth = sorted(facts, key=lambda fact: (fact.field == "name", fact.category == "personal", fact.time))[::-1]
    fitting, beyond = 0, len(facts) + 1
    text = ""
    while beyond - fitting > 1:
        count = (fitting + beyond) // 2
        chosen = {fact.id for fact in by_worth[:count]}
        lines = [(fact.text, [fact]) for fact in facts if fact.id in chosen]
        if len(lines) > max_lines or len(_rendered(lines).encode()) > max_bytes:
            lines = _packed(joined(group[0] for _, group in lines), max_lines)
        if len(_rendered(lines).encode()) <= max_bytes:
            fitting, text = count, _rendered(lines)
        else:
            beyond = count
    return FactList(text, by_worth[fitting:])


def _packed(lines: list[Line], max_lines: int) -> list[Line]:
    """Several sentences a line, those of one category together."""
    if len(lines) <= max_lines:
        return lines
    ordered = sorted(lines, key=lambda line: line[1][0].category)
    runs = (list(run) for _, run in groupby(range(len(lines)), key=lambda at: at * max_lines // len(lines)))
    return [(" ".join(ordered[at][0] for at in run), [f for at in run for f in ordered[at][1]]) for run in runs]


def _rendered(lines: Iterable[Line]) -> str:
    return "\n".join(f"- {text}" for text, _ in lines)


@dataclass(frozen=True)
class Item:
    """One line of the list as the owner writes it."""

    text: str
    category: str = ""

    def __str__(self) -> str:
        return f"[{self.category}] {self.text}" if self.category else self.text


def parse(text: str) -> list[Item]:
    """One fact a line, with an optional `[category]` or bullet in front. A line with `#` or `>` in front is a comment.

    A category alone on a line, also as "Work:", holds for the lines below it.
    """
    lines = unicodedata.normalize("NFC", text).splitlines()
    if len(lines) > MAX_LINES:
        raise Refusal(f"The list has {len(lines):,} lines; the limit is {MAX_LINES:,}.")
    items, heading = [], ""
    numbered = sum(bool(re.match(r"\s*[12][.)]\s", line)) for line in lines) > 1  # "3. Mai" alone is a date
    bullet = r"[-*+•–] |\d+[.)] " + ("" if numbered else r"(?=\[)")
    for number, line in enumerate(lines, 1):
        if re.search(r"[\0-\x08\x0e-\x1b]", line):
            raise Refusal(f"Line {number} is not text. Save the list as plain text in UTF-8.")
        line = re.sub(r"^(\w{1,30}(?: \w{1,9})?):$", r"[\1]", " ".join(line.split()))
        parts = re.fullmatch(rf"(?:{bullet})?(?:\[([^\]]{{0,40}})\]:? ?)?(.*)", line)
        assert parts is not None
        category = (parts[1] or "").strip().lower()
        if not parts[2]:
            heading = category or heading
        elif not parts[2].startswith(("#", ">")):
            items.append(Item(within(MAX_FACT, f"fact on line {number}", parts[2]), category or heading))
    return list(dict.fromkeys(items))
