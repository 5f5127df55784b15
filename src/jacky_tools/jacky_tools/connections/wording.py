"""What Jacky says of connected tools, and how a value from one is put for the ear."""

import re
from collections.abc import Mapping
from typing import Any

from jacky_common.languages import phrases

SPOKEN_CHARACTERS, ASKED_CHARACTERS = 400, 1_500
_ITEMS = 8


def tables() -> Mapping[str, phrases.Table]:
    return phrases.tables("connections")


def table(language: str) -> phrases.Table:
    return phrases.table("connections", language)


def say(language: str, phrase: str, /, **values: object) -> str:
    return str(table(language)["phrases"][phrase]).format(**values)


def in_each_language(phrase: str) -> dict[str, str]:
    return {code: say(code, phrase) for code in tables()}


def number(value: float, language: str = "en") -> str:
    return f"{round(value, 1 if abs(value) >= 1 else 2):.10g}".replace(".", table(language)["decimal_mark"])


def spoken(value: Any, *, whole: bool = False) -> str:
    """With no brackets or quotes. What the user is to agree to must be `whole`; a result may be cut short."""
    text = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", _words(value, None if whole else _ITEMS)).split())
    limit = ASKED_CHARACTERS if whole else SPOKEN_CHARACTERS
    return text if len(text) <= limit else f"{text[:limit].rsplit(' ', 1)[0]} ..."


def sentence(text: str) -> str:
    return text if not text or text[-1] in ".!?" else f"{text}."


def _words(value: Any, items: int | None) -> str:
    if isinstance(value, Mapping):
        pairs = ((str(key).replace("_", " "), _words(each, items)) for key, each in value.items())
        return ", ".join(
            f"{key}{':' * isinstance(value.get(key.replace(' ', '_')), Mapping)} {words}"
            for key, words in pairs
            if words
        )
    if isinstance(value, list):
        return "; ".join([*(_words(each, items) for each in value[:items]), *["..."] * (value != value[:items])])
    if isinstance(value, float) and items:
        return number(value)
    if isinstance(value, str):
        return re.sub(r"(?<=[^\s.!?:,;])\s*\n\s*(?=\S)", "; ", value)
    return "" if value is None else str(value).lower()
