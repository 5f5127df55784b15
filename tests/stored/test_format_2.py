"""`format_2` has the memory store in format 2, and an agenda. It is never edited or written anew.

The store is the model-written life `bench/lives/wiebke.json`, as the default model extracted it.
"""

import shutil
from pathlib import Path

import pytest

from jacky_common.files import paths
from jacky_common.settings import Settings
from jacky_console.main import main
from jacky_memory import settings
from jacky_memory.memory import Memory
from jacky_memory.store.records import State

from harness.trusted_heads import Words


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(Path(__file__).with_name("format_2") / "home", home)


def test_the_store_has_its_facts_namesakes_and_story():
    memory = Memory(Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True}), Words(size=16))
    facts = memory.inspected(paths.OWNER).knowledge.having(State.CURRENT)
    assert len(facts) == 31 and {"Jens", "Jens (Kollege)"} <= {fact.subject for fact in facts}
    assert any("donnerstags" in line for line in memory.story(paths.OWNER, 6000))
    memory.close()


def test_the_agenda_has_its_entries(tmp_path):
    assert main(["agenda", "export", str(tmp_path / "all.ics")]) == 0
    assert "Jörg's birthday" in (text := (tmp_path / "all.ics").read_text()) and "RRULE" in text
