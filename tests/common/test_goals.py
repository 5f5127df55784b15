import time

from jacky_msgs.action import Ask
from rclpy.action import ActionServer

from jacky_common.ros import calls
from jacky_common.ros.goals import GoalClient

from harness.live_graph import PATIENCE, until


class SlowNotes(dict):
    """Holds the sending thread up where rclpy notes the feedback callback, between its two futures."""

    def __setitem__(self, key, value):
        time.sleep(0.5)
        super().__setitem__(key, value)


def test_a_goal_that_is_accepted_at_once_is_not_lost_and_leaves_nothing_behind(graph):
    def answer(goal):
        goal.succeed()
        return Ask.Result()

    def on_spinning_thread(make):
        return calls.outcome(graph.node.executor.create_task(make), PATIENCE)

    server = on_spinning_thread(lambda: ActionServer(graph.node, Ask, "quick", answer))
    client = on_spinning_thread(lambda: GoalClient(graph.node, Ask, "quick"))
    assert client.wait_for_server(PATIENCE)
    client._feedback_callbacks = SlowNotes()
    assert calls.outcome(client.send_goal_async(Ask.Goal(), lambda _: None), 20).accepted
    until(lambda: not client._futures)
    on_spinning_thread(lambda: (client.destroy(), server.destroy()))
