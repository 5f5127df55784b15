"""What the voice knows of a language. Each is one file in `languages/`."""

import tomllib
from functools import cache
from pathlib import Path

from pydantic import BaseModel, ConfigDict


class Language(BaseModel):
    """The fields are explained in `languages/en.toml`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    whisper: str

    fillers: frozenset[str]
    acknowledgements: frozenset[str]
    answers: frozenset[str]
    dangling: frozenset[str]
    credits: tuple[str, ...]

    conjunctions: frozenset[str]
    decimal_mark: str
    scales: tuple[str, ...]
    one: str
    and_word: str
    range_word: str
    dot: str
    minus: str
    full_hour: str
    early_minutes: str
    minutes: str
    date: str
    months: tuple[str, ...]
    days: tuple[str, ...] = ()
    day_endings: dict[str, str] = {}
    currencies: dict[str, tuple[str, str, str, str]]
    units: dict[str, tuple[str, str]]
    fractions: dict[str, tuple[str, str]]
    symbols: dict[str, str]
    abbreviations: dict[str, str]


@cache
def language(code: str) -> Language:
    file = Path(__file__).with_name("languages") / f"{code}.toml"
    return Language.model_validate(tomllib.loads(file.read_text(encoding="utf-8")))
