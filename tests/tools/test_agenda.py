"""The agenda on a simulated clock. It starts on Monday 2 March 2026 at 09:30."""

import random
import subprocess
import sys
import time
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from jacky_common.provider import checked
from jacky_common.tools import Call, Outcome
from jacky_sim.pc.computer import SimulatedClock, SimulatedPc
from jacky_sim.task import Task
from jacky_tools.agenda.entries import Entry, Kind
from jacky_tools.agenda.store import Agenda
from jacky_tools.pc.clock import WallClock
from jacky_tools.timers.ringing import ALARM_PAUSE, ALARM_SECONDS, Due, Ringing, ring_receipt

BERLIN = ZoneInfo("Europe/Berlin")
DENTIST = {"at": "2026-03-05T14:30", "title": "Dentist Dr. Lee"}
WORKDAYS = {"kind": "alarm", "at": "2026-03-03T06:30", "repeat": "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"}


@pytest.fixture
def pc(tmp_path):
    return SimulatedPc(Task(turns=["-"], start={"agenda": [DENTIST, WORKDAYS]}), tmp_path)


def call(pc, tool, *, confirmed=False, **arguments):
    made = Call(tool=tool, arguments=arguments, call_id=str(random.random()), confirmed=confirmed)
    return checked(made, pc.tools(), pc.perform)


def times(pc):
    return [entry["at"] for entry in pc.state().agenda]


def with_alarm(folder, clock, at, repeat=""):
    agenda, entry = Agenda(folder / "agenda.sqlite", clock), Entry.new(Kind.ALARM, "", at, repeat=repeat)
    agenda.put({entry.uid: entry})
    return agenda


@pytest.mark.parametrize("at", ["07:00", "02:30"])
def test_a_weekly_alarm_rings_once_at_its_local_time_across_both_changes_of_the_clocks(tmp_path, at):
    clock = SimulatedClock(datetime(2026, 3, 20, 12, tzinfo=BERLIN))
    agenda, rang = with_alarm(tmp_path, clock, datetime.fromisoformat(f"2026-03-22T{at}"), "FREQ=WEEKLY"), []
    while clock.now().month < 11:
        clock.sleep(1800 if clock.now().weekday() == 6 and clock.now().hour < 8 else 3600)
        if due := agenda.due():
            rang.append(clock.now())
            agenda.mark_told(due)
    assert [moment.date() for moment in rang] == [datetime(2026, 3, 22).date() + timedelta(7 * n) for n in range(32)]
    others = [f"{moment:%m-%d %H:%M}" for moment in rang if f"{moment:%H:%M}" != at]
    assert others == (["03-29 03:30"] if at == "02:30" else [])  # that night has no half past two


def test_a_time_of_day_holds_in_another_zone(tmp_path):
    with_alarm(tmp_path, SimulatedClock(datetime(2026, 3, 2, 12, tzinfo=BERLIN)), datetime(2026, 3, 4, 7))
    clock = SimulatedClock(datetime(2026, 3, 4, 6, 59, tzinfo=ZoneInfo("America/Chicago")))
    agenda = Agenda(tmp_path / "agenda.sqlite", clock)
    assert not agenda.due()
    clock.sleep(60)
    assert len(agenda.due()) == 1


def test_the_wall_clock_follows_the_systems_zone(monkeypatch):
    for zone, hours in (("Asia/Tokyo", 9), ("UTC", 0)):
        monkeypatch.setenv("TZ", zone)
        assert WallClock().now().utcoffset() == timedelta(hours=hours)
    monkeypatch.undo()
    time.tzset()


@pytest.mark.parametrize("days", [3, 900])
def test_what_came_due_while_jacky_was_off_is_told_once_with_how_late_it_is(tmp_path, days):
    clock = SimulatedClock(datetime(2026, 3, 2, 9))
    agenda = with_alarm(tmp_path, clock, datetime(2026, 3, 3, 7), "FREQ=DAILY")
    clock.sleep(days * 86400)
    agenda.renew()
    (missed,) = agenda.due()
    start = agenda.local(missed.start)
    said = ring_receipt(Due(missed, start.timestamp(), start), clock.now().timestamp()).summary
    assert said == "This is your alarm for 07:00. It was due 2 hours ago."
    agenda.mark_told([missed])
    assert not agenda.due()


@pytest.mark.parametrize("answered_after", [3, None])
def test_an_alarm_sounds_until_it_is_answered_for_a_bounded_time(pc, answered_after):
    pc.clock.sleep(21 * 3600)
    (alarm,) = pc.agenda.due()
    ringing, began, rings, over = Ringing(), pc.clock.now().timestamp(), 0, []
    pending = [Due(alarm, began, pc.clock.now())]
    for now in range(int(began), int(began + 2 * ALARM_SECONDS)):
        for receipt in ringing.due(pending, now, {b"cortex"}):
            assert receipt.summary.endswith("?")
            rings += 1
            over += ringing.ended(receipt.call_id, now, said=True, interrupted=False, refused=False)
            over += ringing.answered() if rings == answered_after else []
    assert (over, rings) == (pending, answered_after or ALARM_SECONDS / ALARM_PAUSE + 1)


def test_just_after_a_ring_the_alarm_is_stopped_or_snoozed_and_not_deleted(pc):
    assert call(pc, "snooze_alarm").summary == "I couldn't snooze it: nothing has just rung."
    pc.clock.sleep(21 * 3600)
    pc.rang = [(pc.agenda.due()[0], pc.clock.now())]
    assert call(pc, "cancel_entry", kind="alarm").summary == "It has stopped ringing."
    assert call(pc, "snooze_alarm").summary == "I'll ring again at 06:39."
    assert times(pc) == ["2026-03-03T06:39", "2026-03-04T06:30", "2026-03-05T14:30"]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"days": "2026-03-05", "kind": "event"}, 'You have "Dentist Dr. Lee" on Thursday at 14:30.'),
        ({"about": "the dentist"}, 'You have "Dentist Dr. Lee" on Thursday at 14:30.'),
        ({"kind": "alarm"}, "You have the alarm every weekday, next tomorrow at 06:30."),
        ({"days": "2026-03-07"}, "I find nothing in your agenda on Saturday."),
        ({"about": "x'); DROP TABLE times; --"}, "I find nothing in your agenda coming up."),
    ],
)
def test_it_is_read_by_day_or_by_subject(pc, arguments, said):
    assert call(pc, "read_agenda", **arguments).summary == said


@pytest.mark.parametrize(
    ("tool", "arguments", "after"),
    [
        ("cancel_entry", {"about": "dentist"}, ["2026-03-03T06:30"]),
        ("cancel_entry", {"kind": "alarm", "days": "2026-03-03"}, ["2026-03-04T06:30", "2026-03-05T14:30"]),
        ("cancel_entry", {"days": "2026-03-05", "which": "all"}, ["2026-03-03T06:30"]),
        ("cancel_entry", {"clock": "02:30|14:30"}, ["2026-03-03T06:30"]),
        ("move_entry", {"about": "dentist", "to_clock": "04:00|16:00"}, ["2026-03-03T06:30", "2026-03-05T16:00"]),
        ("move_entry", {"kind": "alarm", "to_clock": "07:00|19:00"}, ["2026-03-03T07:00", "2026-03-05T14:30"]),
        (
            "move_entry",
            {"kind": "alarm", "days": "2026-03-03", "to_clock": "08:00"},
            ["2026-03-03T08:00", "2026-03-04T06:30", "2026-03-05T14:30"],
        ),
        (
            "add_event",
            {"title": "a;b\nEND:VEVENT", "at": "2026-03-04"},
            ["2026-03-03T06:30", "2026-03-04", "2026-03-05T14:30"],
        ),
    ],
)
def test_each_change_can_be_taken_back(pc, tool, arguments, after):
    before, receipt = pc.state(), call(pc, tool, **arguments)
    assert receipt.ok and times(pc) == after
    assert call(pc, receipt.undo.tool, **receipt.undo.arguments).ok and pc.state() == before


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("set_alarm", {"at": "2026-03-02T09:00"}, "time_passed"),
        ("set_alarm", {"at": "soon"}, "no_time"),
        ("set_alarm", {"at": "2026-03-03T09:00", "repeat": "FREQ=SECONDLY"}, "no_time"),
        ("set_alarm", {"at": "2026-03-03T09:00", "repeat": "sometimes"}, "no_time"),
        ("cancel_entry", {"about": "choir"}, "no_entry"),
        ("move_entry", {"about": "dentist"}, "no_new_time"),
        ("move_entry", {"about": "dentist", "to_day": "2026-03-01"}, "time_passed"),
    ],
)
def test_what_cannot_be_done_changes_nothing(pc, tool, arguments, cause):
    before = pc.state()
    assert call(pc, tool, **arguments).state["cause"] == cause and pc.state() == before


def test_of_two_that_fit_none_goes_and_several_need_a_yes(pc):
    call(pc, "add_event", title="Dentist again", at="2026-03-09T10:00")
    assert call(pc, "cancel_entry", about="dentist").state["cause"] == "ambiguous"
    assert call(pc, "cancel_entry", which="all").outcome is Outcome.UNCONFIRMED and len(times(pc)) == 3
    assert call(pc, "cancel_entry", which="all", confirmed=True).ok and times(pc) == ["2026-03-03T06:30"]


WRITER = """
import itertools, pathlib, sys
from datetime import datetime
from jacky_tools.agenda.entries import Entry, Kind
from jacky_tools.agenda.store import Agenda
from jacky_tools.pc.clock import WallClock
agenda = Agenda(pathlib.Path(sys.argv[1]), WallClock())
for number in itertools.count():
    pair = [Entry.new(Kind.EVENT, f"{sys.argv[2]}-{number}-{half}", datetime(2099, 1, 1)) for half in "ab"]
    agenda.put({entry.uid: entry for entry in pair})
    print(f"{sys.argv[2]}-{number}", flush=True)
"""


def test_a_kill_at_any_moment_loses_no_entry_and_doubles_none(tmp_path):
    file, chance, confirmed = tmp_path / "agenda.sqlite", random.Random(3), []
    for run in range(12):
        with subprocess.Popen(
            [sys.executable, "-c", WRITER, file, str(run)], stdout=subprocess.PIPE, text=True
        ) as writer:
            confirmed.append(writer.stdout.readline().strip())
            time.sleep(chance.uniform(0, 0.05))
            writer.kill()
            confirmed += writer.stdout.read().split()
    agenda, day = Agenda(file, WallClock()), datetime(2099, 1, 1).date()
    titles = [each.title for each in agenda.between(day, day, most=100_000)]
    pairs = {title[:-2] for title in titles}
    assert sorted(titles) == sorted(f"{pair}-{half}" for pair in pairs for half in "ab")
    assert pairs >= set(confirmed) and len(agenda.entries()) == len(titles)


def test_over_several_days_a_series_is_named_once(pc):
    assert call(pc, "read_agenda", days="2026-03-02/2026-03-08").summary.count("06:30") == 1


@pytest.mark.parametrize("label", ["Wecker", "den Wecker", "my alarm", "la alarma", "Erinnerung", "the reminder"])
@pytest.mark.parametrize("tool, more", [("cancel_timer", {}), ("change_timer", {"action": "pause"})])
def test_the_word_for_an_entry_means_a_timer_only_while_there_is_no_such_entry(tmp_path, label, tool, more):
    pc = SimulatedPc(Task(turns=["-"]), tmp_path)
    call(pc, "set_timer", seconds=720, label="rice")
    assert call(pc, "change_timer", action="longer", seconds=60, label=label).outcome is Outcome.SUCCEEDED
    call(pc, "set_alarm", at="2026-03-03T07:00")
    call(pc, "set_reminder", at="2026-03-03T08:00", text="water the ferns")
    before = pc.state()
    assert call(pc, tool, label=label, **more).outcome is Outcome.FAILED
    assert pc.state() == before
    assert call(pc, tool, label="the timer", **more).outcome is Outcome.SUCCEEDED
