"""Timers that change, lists, dates and sums."""

import pytest

from jacky_common.provider import checked
from jacky_common.tools import Call
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task


@pytest.fixture
def start(tmp_path):
    return lambda **state: SimulatedPc(Task(turns=["-"], start=state), tmp_path)


def call(pc, tool, language="en", **arguments):
    return checked(Call(tool=tool, arguments=arguments, language=language), pc.tools(), pc.perform)


def test_a_paused_timer_stands_still_and_goes_on_from_there(start):
    pc = start(timers=[300])
    pc.clock.sleep(100)
    call(pc, "change_timer", action="pause")
    pc.clock.sleep(1000)
    assert (
        call(pc, "get_status", about="timers").summary == "Timers: 3 minutes and 20 seconds left of 5 minutes, paused."
    )
    call(pc, "change_timer", action="longer", seconds=60)
    call(pc, "change_timer", action="resume")
    assert pc.timers.pending[0].due == pc.clock.now().timestamp() + 260 and not pc.state().paused


def test_a_timer_is_not_shortened_past_its_end_and_a_change_is_undone(start):
    pc = start(timers=[{"seconds": 300, "left": 60}])
    assert call(pc, "change_timer", action="shorter", seconds=120).summary.endswith("it has only 1 minute left.")
    undo = call(pc, "change_timer", action="longer", seconds=120).undo
    assert pc.state().timers == (420,)
    assert call(pc, undo.tool, **undo.arguments).state["left"] == 60 and pc.state().timers == (300,)


@pytest.mark.parametrize(("which", "left"), [("first", 250), ("one", 100)])
def test_two_timers_of_one_length_are_told_apart(start, which, left):
    pc = start(timers=[{"seconds": 300, "left": 100}, {"seconds": 300, "left": 250}])
    assert "1 minute and 40 seconds and 4 minutes and 10 seconds left" in call(pc, "cancel_timer").summary
    assert call(pc, "cancel_timer", which=which).ok
    assert [timer.left(pc.clock.now().timestamp()) for timer in pc.timers.pending] == [left]


@pytest.mark.parametrize(
    ("text", "items", "after"),
    [
        ("milk\neggs\nbread", "the milk", "eggs\nbread"),
        ("- [ ] Milk\n- [ ] Oat milk", "milk", "- [ ] Oat milk"),
        ("milk, eggs and bread\nsoap", "egg and soap", "milk, bread"),
        ("mac and cheese\ncheese", "mac and cheese", "cheese"),
        ("milk", "milk", ""),
        ("milk\neggs", "milk and jam", None),
        ("oat milk\nsoy milk", "milk", None),
    ],
)
def test_items_are_crossed_off_all_or_none_and_come_back(start, text, items, after):
    pc = start(notes={"shopping": text, "packing": "tent"})
    receipt = call(pc, "remove_items", items=items)
    assert receipt.ok == (after is not None) and pc.notes.read("shopping") == (text if after is None else after)
    if receipt.ok:
        assert call(pc, receipt.undo.tool, **receipt.undo.arguments).ok and pc.notes.read("shopping") == text


def test_added_items_get_a_line_each(start):
    pc = start(notes={"shopping": "milk"})
    assert call(pc, "add_items", title="shopping", items="eggs, jam and tea").ok
    assert pc.notes.read("shopping") == "milk\neggs\njam\ntea"


@pytest.mark.parametrize(
    ("expression", "said"),
    [
        ("12 * 7 - 3", "12 × 7 − 3 = 81."),
        ("0.1 + 0.2", "0.1 + 0.2 = 0.3."),
        ("10 / 3", "10 ÷ 3 is about 3.333333333."),
        ("15% * 80", "15% × 80 = 12."),
        ("80 + 15%", "80 + 15% = 92."),
        ("√144", "√144 = 12."),
        ("2 ^ 64", "2 ^ 64 = 18446744073709551616."),
        ("5 miles -> km", "5 miles is about 8.047 kilometres."),
        ("100 degC -> degF", "100 degrees Celsius = 212 degrees Fahrenheit."),
        ("3 hours -> seconds", "3 hours = 10800 seconds."),
    ],
)
def test_sums(start, expression, said):
    assert call(start(), "calculate", expression=expression).summary == said


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("1 / 0", "by_zero"),
        ("9 ^ 9 ^ 9 ^ 9", "no_number"),
        ("__import__('os').getcwd()", "no_sum"),
        ("2 (3)", "no_sum"),
        ("(" * 200 + "1", "no_sum"),
        ("1 avocado -> calories", "no_units"),
        ("5 kg -> miles", "no_units"),
        ("1 m**9**9**9 -> m", "no_units"),
    ],
)
def test_what_is_no_sum_is_refused(start, expression, cause):
    assert call(start(), "calculate", expression=expression).state["cause"] == cause


def test_dates_and_german_decimals(start):
    pc = start()
    ahead, between = (
        call(pc, "get_time", about="date", dates=d).summary for d in ("2026-07-04", "2026-03-10/2026-03-03")
    )
    assert ahead == "That is Saturday, 4 July 2026, 124 days from today."
    assert between == "From 3 March 2026 to 10 March 2026 it is 7 days."
    assert call(pc, "calculate", "de", expression="3.5 * 3").summary == "3,5 × 3 = 10,5."
