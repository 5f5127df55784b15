import pytest
from jacky_msgs.msg import Turn
from std_msgs.msg import String

from jacky_common.files import forgetting
from jacky_common.ros import calls, qos
from jacky_cortex.ros import unkept_turns
from jacky_cortex.ros.unkept_turns import TOPIC, UnkeptTurns

from harness.live_graph import PATIENCE, until


@pytest.fixture
def unkept(graph):
    return calls.outcome(graph.node.executor.create_task(UnkeptTurns, graph.node), PATIENCE)


def start_memory(graph):
    missed = []
    graph.node.create_subscription(Turn, TOPIC, lambda turn: missed.append(turn.turn_id), qos.STREAM)
    return missed


def add(unkept, name, memory_is_on=True, **fields):
    unkept.add(Turn(**{"turn_id": name, "workspace": "home", "direct": True, **fields}), memory_is_on=memory_is_on)


def test_a_new_memory_gets_the_unconfirmed_turns_in_order_but_none_from_before_a_forgetting(graph, unkept):
    add(unkept, "forgotten", workspace="guest")
    for name in ("first", "kept", "last"):
        add(unkept, name)
    add(unkept, "a ring", direct=False)
    forgetting.advance("guest")
    graph.publisher(String, "memory/kept").publish(String(data="kept"))
    until(lambda: "kept" not in unkept._turns)

    missed = start_memory(graph)
    until(lambda: "last" in missed)
    assert missed == ["first", "last"]


def test_a_turn_waits_briefly_for_a_memory_that_is_not_found_yet_and_not_at_all_for_one_that_is_off(
    graph, unkept, monkeypatch
):
    add(unkept, "while off", memory_is_on=False)
    with monkeypatch.context() as hurried:
        hurried.setattr(unkept_turns, "DISCOVERY_SECONDS", 0)
        add(unkept, "long before memory was started", memory_is_on=None)
    add(unkept, "just now", memory_is_on=None)

    missed = start_memory(graph)
    until(lambda: missed)
    assert missed == ["just now"]


def test_a_turn_that_a_known_memory_does_not_confirm_is_sent_again(graph, unkept):
    missed = start_memory(graph)
    add(unkept, "first")
    until(lambda: missed)
    add(unkept, "lost on its way")
    until(lambda: "lost on its way" in missed)
    assert missed == ["first", "lost on its way"]
