import multiprocessing
import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import numpy as np
import psutil
import pytest

from jacky_common.errors import JackyError
from jacky_memory import settings
from jacky_memory.heads import schedule
from jacky_memory.heads.lessons import Head
from jacky_memory.heads.standing import Decision
from jacky_memory.heads.weights import Task
from jacky_memory.learning import nightly, trainer

from harness.live_graph import children_running, until

TASK = Task(np.random.default_rng(0).random((40, 5), np.float32), np.float32([0, 1] * 20), 1, (0,))


@pytest.mark.parametrize("hour", [0, 2, 3, 23])
@pytest.mark.parametrize("start", ["2026-03-27T12:00Z", "2026-10-23T12:00Z"])
def test_each_night_comes_once_and_as_announced_when_the_clocks_change(start, hour):
    berlin = ZoneInfo("Europe/Berlin")
    runs = [datetime.fromisoformat(start).astimezone(berlin)]
    for step in range(4 * 24 * 4):
        now = (datetime.fromisoformat(start) + timedelta(minutes=15 * step)).astimezone(berlin)
        if schedule.is_due(runs[-1], now, hour):
            assert now.astimezone(UTC) == schedule.next_night(runs[-1], hour, berlin).astimezone(UTC)
            runs.append(now)
    skipped = (3, 29, 2)
    assert [run.hour for run in runs[1:]] == [hour + ((run.month, run.day, hour) == skipped) for run in runs[1:]]
    assert len({run.date() for run in runs[1:]}) == len(runs) - 1 == 4


def test_a_night_is_at_three_and_missed_ones_are_made_up_once(pupil):
    pupil.day()
    done = []

    def nights_after(**span):
        pupil.wait(**span)
        pupil.restart(pupil.memory.embedder)
        done.clear()
        while pupil.nightly(after=done.append).step():
            pass
        return len(done)

    assert nights_after(hours=0) == 0
    assert pupil.curate("learning")["next_night"].startswith("2026-05-10T03:00")
    assert nights_after(hours=14, minutes=59) == 0
    assert nights_after(minutes=1) == 1
    assert nights_after(days=5, hours=6) == 1
    assert nights_after(hours=-7) == 0
    pupil.settings.values[settings.LEARNING_HOUR.name] = 22
    assert nights_after(hours=19) == 0
    assert nights_after(hours=1) == 1
    assert nights_after(days=-400) == 1
    assert nights_after(days=1) == 1


def test_a_run_waits_for_the_end_of_a_conversation(pupil):
    pupil.day()
    pupil.memory.remind("", "Hello there.", 1000)
    calls = pupil.memory.embedder.calls
    assert pupil.curate("learn")["running"]
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(pupil.nightly().step)
        until(lambda: pupil.memory.agenda.running)
        pupil.memory.agenda.turn_ended()
        with pytest.raises(TimeoutError):
            run.result(0.3)
        assert pupil.memory.embedder.calls == calls
        pupil.now += schedule.QUIET
        assert run.result()
    status = pupil.curate("learning")
    assert (status["running"], len(status["nights"])) == (False, 1)


def test_a_rollback_during_a_run_has_the_last_word(pupil, train):
    pupil.trusting()
    pupil.day()

    def meanwhile(tasks):
        pupil.curate("rollback", head="appraisal", version=0)
        return train(tasks)

    nightly.learn(pupil.space, meanwhile)
    assert not pupil.status()["used"]


def trainer_of(parent):
    return until(lambda: children_running(parent, trainer.__name__))[0]


def test_a_killed_trainer_leaves_the_heads_and_the_next_run_does_its_work(pupil):
    before = pupil.trusting()
    pupil.day()
    pupil.curate("learn")
    thread = pupil.nightly(trainer.train)
    with ThreadPoolExecutor(1) as beside:
        beside.submit(lambda: trainer_of(psutil.Process()).kill())
        thread.step()
    assert "signal 9" in thread.trouble
    assert pupil.heads.standing(Head.APPRAISAL) == before
    assert pupil.heads.learned.nights[-1].heads[1].decision is Decision.FAILED
    assert not thread.step()
    pupil.now += nightly.RETRY
    assert pupil.nightly().step()
    assert pupil.heads.learned.nights[-1].heads[1].decision in (Decision.PROMOTED, Decision.DISCARDED)


def test_a_fault_in_one_workspace_does_not_keep_another_waiting(pupil):
    def after(name):
        done.append(name)
        raise JackyError("It broke.")

    done = []
    thread = pupil.nightly(after=after)
    for name in ("home", "guest"):
        pupil.curate("learn", name)
    while thread.step():
        pass
    assert (done, thread.trouble) == (["home", "guest"], "Jacky could not learn. It broke.")


def test_the_trainer_is_stopped_while_someone_talks_and_ended_when_unwanted():
    talking, wanted = [True], [True]
    with ThreadPoolExecutor(1) as thread:
        run = thread.submit(trainer.train, [TASK], paused=lambda: talking[0], wanted=lambda: wanted[0])
        child = trainer_of(psutil.Process())
        for talking[0] in (True, False, True):
            until(lambda: (child.status() == psutil.STATUS_STOPPED) == talking[0])
        wanted[0] = False
        assert isinstance(run.exception(), trainer.Unwanted)
    assert not child.is_running()


def test_a_stopped_trainer_dies_with_its_parent():
    code = "from jacky_memory.learning import trainer; trainer.train([None], paused=lambda: True)"
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        try:
            child = trainer_of(psutil.Process(parent.pid))
            until(lambda: child.status() == psutil.STATUS_STOPPED)
        finally:
            parent.kill()

    def is_dead():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(is_dead)


def test_a_trainer_that_cannot_start_says_why(tmp_path, monkeypatch):
    (tmp_path / "torch.py").write_text("raise ImportError('torch is broken')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    with pytest.raises(JackyError, match="torch is broken"):
        trainer.train([TASK])


def test_a_kill_at_any_statement_leaves_the_old_heads_or_all_the_new(pupil, train):
    pupil.trusting()
    for head in (*[Head.INTEREST] * 5, Head.APPRAISAL):
        pupil.day(head=head)
    old, results = pupil.heads.learned, []
    pupil.heads.embed(steps=10)
    nightly.rulings(pupil.heads.plan(), lambda tasks: results.extend(train(tasks)) or results)
    pupil.memory.close()

    def night_until(statement):
        left = count(statement, -1)
        pupil.space.store.db.set_trace_callback(lambda _: next(left) or os.kill(os.getpid(), signal.SIGKILL))
        nightly.learn(pupil.space, lambda _: results)

    for statement in count():
        process = multiprocessing.get_context("fork").Process(target=night_until, args=[statement])
        process.start()
        process.join()
        if process.exitcode != -signal.SIGKILL:
            break
        assert pupil.heads.learned == old
        assert pupil.heads.predict(Head.APPRAISAL, ["we won"]) > 0.8
        pupil.memory.close()
    assert (process.exitcode, statement > 10) == (0, True)
    assert pupil.status(Head.INTEREST)["used"]
