"""`format_1` has one of everything that users store, as format 1 wrote it. It is never edited or written anew.

A change of format comes with a migration that keeps these tests passing, and with a folder of its own beside this one.
"""

import json
import shutil
from pathlib import Path

import pytest

from jacky_common.files import forgetting, paths
from jacky_common.settings import Settings
from jacky_console.page import capabilities
from jacky_cortex.conversation.window import Window
from jacky_cortex.settings import CORTEX
from jacky_memory import settings
from jacky_memory.curation import archive
from jacky_memory.fleet import tokens
from jacky_memory.heads.lessons import Head
from jacky_memory.language.embedder import MultilingualEmbedder
from jacky_memory.memory import Memory
from jacky_memory.store import self_description
from jacky_memory.store.records import State
from jacky_sim.recording.drafting import task_from_bag
from jacky_sim.replaying import reports
from jacky_sim.task import read_task
from jacky_tools.notes.store import Notes
from jacky_tools.timers.store import Timers

from harness.trusted_heads import Words

SAMPLES = Path(__file__).with_name("format_1")
FACTS = ["Bob lives in Bremen.", "The user likes jazz."]


@pytest.fixture(autouse=True)
def stored(home):
    shutil.copytree(SAMPLES / "home", home)


@pytest.fixture
def memory():
    opened = Memory(Settings("memory", settings.MEMORY), Words(size=16))
    yield opened
    opened.close()


def facts(space, state=State.CURRENT):
    return sorted(fact.text for fact in space.knowledge.having(state))


def test_settings_keep_their_values():
    chosen = Settings("cortex", CORTEX)
    saved = {"language": "de", "memory_max_turns": 7, "memory_persist": True, "temperature": 0.5}
    assert not chosen.faults and saved.items() <= chosen.values.items()


def test_the_window_opens_in_its_epoch():
    window = Window(paths.OWNER)
    window.load()
    (exchange,) = window.exchanges
    assert forgetting.epoch(paths.OWNER) == 1
    assert (exchange.request, exchange.receipts[0].arguments["seconds"]) == ("Tea timer, 3 minutes.", 180)


def test_notes_and_timers_are_there(home):
    assert Notes(home / "notes").read("fruit/veg") == "apples\nleeks"
    assert [(timer.label, timer.seconds) for timer in Timers(home / "timers.json").pending] == [("tea", 180)]


def test_tokens_and_links_open_what_they_did():
    assert tokens.admitted(f"jk_{'0' * 40}", "", writes=False) == ("rover", "rover")
    assert tokens.grants()["rover"].read_only
    opened = [capabilities.read().opens(f"sample-{who}-link-{'0' * 16}") for who in ("owner", "guest")]
    assert opened == ["home", "guest-ann"]


@pytest.mark.parametrize("source", ["store", "export"])
def test_memory_opens_whole(memory, source):
    space = memory.writable("" if source == "store" else "fresh")
    if source == "export":
        archive.load(space, SAMPLES / "export.json")
    assert (facts(space), facts(space, State.SUPERSEDED)) == (FACTS, ["Bob lives in Hamburg."])
    assert [(turn.id, turn.reply) for _, turn in space.store.all_turns()] == [
        ("turn-1", "I see."),
        ("turn-2", "Good to know."),
    ]
    assert space.knowledge.pages["Bob"].revisions
    assert [lesson.texts for lesson in space.heads.lessons] == [("we won",), ("we lost",)]
    assert self_description.load(space.store).text == "I keep answers short."


def test_vectors_and_heads_need_not_be_made_again(memory):
    space = memory.readable("")
    assert not space.episodes.without_vectors()
    assert (
        space.heads.predict(Head.APPRAISAL, ["we won"]) > 0.9 > 0.1 > space.heads.predict(Head.APPRAISAL, ["we lost"])
    )


def test_the_markdown_export_gives_its_facts_back(memory):
    archive.load(space := memory.writable("fresh"), SAMPLES / "export.md")
    assert facts(space) == FACTS


def test_a_bag_a_task_and_a_report_can_be_replayed():
    (bag,) = paths.bags_dir(paths.OWNER).iterdir()
    for task in (task_from_bag(bag), read_task(SAMPLES / "task.yaml")):
        assert ([turn.user for turn in task.turns], task.start.volume) == (["Tea timer, 3 minutes."], 30)
    assert reports.read_baseline(SAMPLES / "report.json") == {"tea": "passed"}


def test_a_bond_keeps_its_entry_and_a_doubtful_fact_is_kept(memory, tmp_path):
    old = {"language": "en", "time": "2026-05-08T12:00:00Z", "subject": "Bob", "denied": False}
    bond = {"field": "wife", "value": "Ann", "role": "Bob's wife", "text": "Bob's wife is Ann."}
    doubtful = {"field": "", "value": "keeps bees", "text": "Bob keeps bees.", "state": "doubtful"}
    (tmp_path / "old.json").write_text(json.dumps({"facts": [old | bond, old | doubtful]}))
    archive.load(space := memory.writable("fresh"), tmp_path / "old.json")
    assert (facts(space), space.wiki.entries["Ann"].links) == (["Bob keeps bees.", "Bob's wife is Ann."], {"Bob"})


def test_under_another_embedder_all_is_still_found_and_no_lesson_goes():
    memory = Memory(Settings("memory", settings.MEMORY), MultilingualEmbedder())
    while (space := memory.readable("")).embed(9):
        pass
    assert memory.search("", "Wo wohnt Bob?")[0].text == "Bob lives in Bremen."
    assert (len(space.episodes), len([*space.heads.lessons]), space.heads.learned.owed) == (2, 2, True)
    memory.close()
