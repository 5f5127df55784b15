"""What the voice knows of a language."""

from functools import cache

from pydantic import BaseModel, ConfigDict

from jacky_common.languages.phrases import table


class Language(BaseModel):
    """The fields are explained in English's `phrases/voice.toml`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    whisper: str
    piper: str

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
    return Language.model_validate(table("voice", code))
