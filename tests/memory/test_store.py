import multiprocessing
import os
import random
import signal
import sqlite3
import stat
import time
from contextlib import closing

import pytest

from jacky_memory import settings
from jacky_memory.memory import as_refusals
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store import database


def write_until_killed(house, run, acknowledged):
    for number in range(10_000):
        key = house.memory.record("", f"Turn {number} of run {run}. " * 40, key=f"{run}-{number}")
        acknowledged.send(key)
        (fact,) = house.memory.remember("", f"I like tea{run}x{number}.")
        acknowledged.send(fact.id)


@pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")
def test_a_hundred_kills_lose_nothing_that_was_acknowledged(house):
    house.memory.remember("", "I like tea.")  # so that each child starts with its languages loaded
    house.memory.close()
    forks, chance, promised = multiprocessing.get_context("fork"), random.Random(4), set()
    for run in range(100):
        ours, theirs = forks.Pipe(duplex=False)
        writer = forks.Process(target=write_until_killed, args=(house, run, theirs))
        writer.start()
        theirs.close()
        promised.add(ours.recv())
        time.sleep(chance.uniform(0, 0.008))
        os.kill(writer.pid, signal.SIGKILL)
        writer.join()
        with ours, pytest.raises(EOFError):
            while True:
                promised.add(ours.recv())
    assert promised <= {turn.id for _, turn in house.space.store.all_turns()}.union(house.space.knowledge.facts)
    with closing(sqlite3.connect(database.file_of(""))) as db:
        assert db.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_a_full_disk_is_named_and_loses_nothing(house):
    house.teach("I like tea.")
    house.space.store.db.execute("PRAGMA max_page_count = 1")  # SQLite then fails just as on a full disk
    with pytest.raises(Refusal, match=r"disk is full\. Free some space") as refused, as_refusals():
        house.memory.record("", "coffee " * 2000)
    assert refused.value.code is Code.STORAGE
    assert house.memory.search("", "coffee") == []
    house.restart()
    assert house.facts() == ["The user likes tea."]


def test_files_are_private_and_a_newer_format_is_left_alone(house, home):
    house.teach("I like tea.")
    assert {stat.S_IMODE(path.stat().st_mode) for path in home.rglob("*")} == {0o600, 0o700}
    with closing(sqlite3.connect(database.file_of(""))) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    with pytest.raises(Refusal, match="Update Jacky"):
        house.restart()
    assert house.on_disk("likes tea")


def test_a_corrupt_store_is_named_and_can_be_erased(house):
    house.teach("I like tea.")
    house.memory.close()
    database.file_of("").write_bytes(b"junk" * 1000)
    with pytest.raises(Refusal, match="not a database"), as_refusals():
        house.remind("What do I like?")
    house.memory.forget("", everything=True)
    house.teach("I like chess.")
    assert house.facts() == ["The user likes chess."]


@pytest.mark.parametrize("gate", [settings.ENABLED, settings.ALLOWED], ids=lambda gate: gate.name)
def test_either_gate_stops_storing_and_recalling(house, home, gate):
    house.settings.values[gate.name] = False
    house.teach("I like tea.")
    for refused in (house.memory.record, house.memory.remember, house.memory.search):
        with pytest.raises(Refusal, match="jacky memory enable"):
            refused("", "I like tea.")
    assert not home.exists()


def test_extraction_is_due_after_five_turns_or_a_silence_or_a_restart(house):
    house.say("I like tea.", "I like chess.", "I like figs.", "I like jazz.")
    assert not house.memory.is_due(house.space)
    house.say("I like rain.")
    assert house.memory.is_due(house.space)
    house.extract()
    house.say("I like snow.")
    assert not house.memory.is_due(house.space)
    house.wait(seconds=30)
    assert house.memory.is_due(house.space)
    house.say("I like fog.")
    house.restart()
    assert house.memory.is_due(house.space)
    house.extract()
    assert len(house.facts()) == 7
