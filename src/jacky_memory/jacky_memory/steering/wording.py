"""A language's cues, sentences and prompts, from its `phrases/steering.toml`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from jacky_common.languages.phrases import Table, tables
from jacky_memory.language.lexicon import language_of
from jacky_memory.steering.writing import Writing


@dataclass(frozen=True)
class Cues:
    """How the user's next words show what they made of a reply. Patterns ignore case and line breaks."""

    thanks: re.Pattern[str]
    correction: re.Pattern[str]
    contradiction: re.Pattern[str]  # a correction, unless Jacky had asked something
    goes_on: re.Pattern[str]
    new_subject: re.Pattern[str]  # also a brush-off
    private: re.Pattern[str]  # words that no idle comment may bring up


@dataclass(frozen=True)
class Wording:
    cues: Cues
    comment: Mapping[str, str]
    writing: Mapping[str, Writing]  # what the model is asked to write; without "comment", idle comments quote the user
    habits: Mapping[str, str]


def wording_of(text: str) -> Wording:
    return wordings()[language_of(text).code]


@cache
def wordings() -> Mapping[str, Wording]:
    """By code."""
    return {code: _read(table) for code, table in tables("steering").items()}


def _read(table: Table) -> Wording:
    data = dict(table)
    cues = {name: re.compile(source.replace("\n", ""), re.IGNORECASE) for name, source in data.pop("cues").items()}
    writing = {name: Writing(**task) for name, task in data.pop("writing").items()}
    return Wording(cues=Cues(**cues), writing=writing, **data)
