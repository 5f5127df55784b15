"""The prompt's wording and the cortex's own sentences, one file a language."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Phrases:
    system: str
    self_description: str
    small_models_read_self_description: bool
    facts: str
    memories: str
    time: str
    not_done: str
    rest_not_done: str
    cannot: str
    cannot_rest: str
    declined: str
    unknown: str
    unreachable: str
    nothing_to_say: str
    which: str
    on_or_off: str
    how_much: str
    which_of: str
    did_you_mean: str
    nothing_changed: str
    understood: str
    able: str
    only_chat: str
    abilities: Mapping[str, str]
    tones: Mapping[str, str]


@cache
def phrases(language: str) -> Phrases:
    file = Path(__file__).with_name("languages") / f"{language}.toml"
    return Phrases(**tomllib.loads(file.read_text(encoding="utf-8")))
