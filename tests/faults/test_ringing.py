import threading

import pytest

from jacky_cortex.conversation.turn_queue import TurnQueue
from jacky_cortex.turn.turn import Turn
from jacky_tools.timers.ringing import (
    AGAIN_SECONDS,
    MAX_CUTS,
    SILENT_SECONDS,
    UNANSWERED_SECONDS,
    Ringing,
    ring_receipt,
)
from jacky_tools.timers.store import Timer

TEA = Timer(seconds=180, due=1000, label="tea")
CORTEX, RESPAWNED = frozenset({b"1"}), frozenset({b"1", b"2"})


@pytest.fixture
def ringing():
    """It has just rung for the tea."""
    ringing = Ringing()
    assert ringing.due([TEA], 999, CORTEX) == []
    assert ringing.due([TEA], 1000, CORTEX) == [ring_receipt(TEA, 1000)]
    return ringing


def end(ringing, now, said=False, interrupted=False, refused=False):
    return ringing.ended(ring_receipt(TEA, now).call_id, now, said=said, interrupted=interrupted, refused=refused)


def test_a_late_timer_says_how_late():
    assert ring_receipt(TEA, 1001).summary == "Your tea timer is up."
    assert ring_receipt(TEA, 1130).summary == "Your tea timer is up. It was due 2 minutes ago."


def test_a_ring_that_was_said_is_over_even_if_its_timer_cannot_be_removed(ringing):
    assert ringing.ended("another call", 1001, said=True, interrupted=False, refused=False) == []
    assert end(ringing, 1002, said=True, interrupted=True) == [TEA]
    assert ringing.due([TEA], 9000, RESPAWNED) == []


def test_a_ring_goes_once_more_to_a_cortex_that_has_come_back(ringing):
    assert ringing.due([TEA], 1003, CORTEX) == []
    assert len(ringing.due([TEA], 1004, RESPAWNED)) == 1
    assert ringing.due([TEA], 1005, RESPAWNED - CORTEX) == []


def test_an_unanswered_ring_is_repeated_only_while_there_is_a_cortex(ringing):
    assert ringing.due([TEA], 1000 + UNANSWERED_SECONDS, frozenset()) == []
    assert ringing.due([TEA], 1000 + UNANSWERED_SECONDS, CORTEX) == [ring_receipt(TEA, 1000)]


def test_a_ring_is_repeated_for_as_long_as_it_is_refused_but_not_for_ever_if_it_is_cut(ringing):
    for now in range(1000, 1100, 10):
        assert end(ringing, now, refused=True) == []
        assert ringing.due([TEA], now + 1, CORTEX) == []
        assert len(ringing.due([TEA], now + AGAIN_SECONDS, CORTEX)) == 1
    assert [end(ringing, 1100, interrupted=True) for _ in range(MAX_CUTS)] == [[]] * (MAX_CUTS - 1) + [[TEA]]


def test_rings_wait_a_while_for_a_loudspeaker_that_has_gone_and_not_for_one_that_never_was():
    ringing = Ringing()
    ticks = [(False, 0), (True, 1), (False, 2), (False, SILENT_SECONDS), (False, 1 + SILENT_SECONDS)]
    assert [ringing.awaits_loudspeaker(*tick) for tick in ticks] == [False, False, True, True, False]


def test_the_cortex_says_a_repeated_ring_only_until_it_has_been_heard():
    heard = iter([False, True, True, True, True])

    def run(turn):
        turn.said = turn.text if next(heard) else ""
        return turn

    queue = TurnQueue(run, lambda *_: None)
    threading.Thread(target=queue.serve, daemon=True).start()
    rings = [Turn(text="Tea!", direct=False, receipts=[ring_receipt(TEA, 1000)]) for _ in range(3)]
    waves = [Turn(text="Hello!", direct=False) for _ in range(2)]
    assert [queue.submit(turn).result(60).said for turn in rings + waves] == ["", "Tea!", "", "Hello!", "Hello!"]
    queue.close()
