from jacky_msgs.msg import Turn
from live_graph import PATIENCE, until
from std_msgs.msg import String

from jacky_common import calls, forgetting, qos
from jacky_cortex.unkept_turns import TOPIC, UnkeptTurns


def test_a_new_memory_gets_the_unconfirmed_turns_in_order_but_none_from_before_a_forgetting(graph):
    def on_spinning_thread(work, *arguments):
        return calls.outcome(graph.node.executor.create_task(work, *arguments), PATIENCE)

    unkept = on_spinning_thread(UnkeptTurns, graph.node)
    for name, workspace in (("forgotten", "guest"), ("first", "home"), ("kept", "home"), ("last", "home")):
        unkept.add(Turn(turn_id=name, workspace=workspace, direct=True))
    unkept.add(Turn(turn_id="a ring", workspace="home"))
    forgetting.advance("guest")
    graph.publisher(String, "memory/kept").publish(String(data="kept"))
    until(lambda: "kept" not in unkept._turns)

    missed = []
    graph.node.create_subscription(Turn, TOPIC, lambda turn: missed.append(turn.turn_id), qos.STREAM)
    until(lambda: "last" in missed)
    assert missed == ["first", "last"]
