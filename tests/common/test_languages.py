"""What a language's folder must hold."""

import re

import pytest

from jacky_common.languages.examples import example_tables
from jacky_common.languages.phrases import CODES, DEFAULT, FOLDER, tables

PARTS = sorted(file.stem for file in (FOLDER / DEFAULT / "phrases").iterdir())
OWN_KEYS = {
    "connections": ("states",),
    "memory": ("base_forms",),
    "replay": ("rewrite", "units"),
    "steering": ("writing",),
    "text": ("also_spelt",),
    "voice": ("abbreviations", "days", "day_endings", "units", "symbols"),
}
"""The tables whose keys differ from language to language."""


def shape(table, own, path=()):
    """Each key's path, with the blanks of its text. `{no}` is for a language that puts its "not" inside a clause."""
    for key, value in table.items():
        if isinstance(value, dict) and key not in own:
            yield from shape(value, own, (*path, key))
        elif key not in own:
            yield (
                (*path, key),
                set(re.findall(r"\{([a-z_]*)[}.:]", value)) - {"no"} if isinstance(value, str) else set(),
            )


@pytest.mark.parametrize("code", CODES[1:])
@pytest.mark.parametrize("part", PARTS)
def test_a_language_has_the_keys_and_blanks_of_english(part, code):
    english, other = (dict(shape(tables(part)[each], OWN_KEYS.get(part, ()))) for each in (DEFAULT, code))
    assert other == english


@pytest.mark.parametrize("part", sorted({file.stem for file in FOLDER.glob("*/examples/*.toml")}))
def test_examples_have_no_group_that_english_lacks(part):
    english, *others = example_tables(part).values()
    assert all(other.keys() <= english.keys() for other in others)
