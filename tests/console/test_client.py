import argparse
from types import SimpleNamespace

import pytest

from jacky_common.errors import JackyError
from jacky_common.lifecycle.health import Health
from jacky_console.graph import client
from jacky_console.graph.client import Client
from jacky_console.launcher import roster


def test_a_node_that_never_gets_ready_holds_up_only_the_first_turn(domain, monkeypatch, capsys):
    monkeypatch.setattr(client, "LEAST_SECONDS", 0)
    graph = Client(argparse.Namespace(namespace="/jacky", wait=0))
    ready = {"cortex": True, "audio": False}
    health = {name: Health(ready=up, failed=False, troubles={}) for name, up in ready.items()}
    monkeypatch.setattr(graph, "health", lambda: health)

    graph.wait_for_graph("cortex")
    graph.wait_for_graph("cortex")

    assert capsys.readouterr().err == "jacky: The node audio is not ready; going on without it.\n"
    with pytest.raises(JackyError, match="audio is still starting"):
        graph.wait_for_graph("cortex", "audio")
    with pytest.raises(JackyError, match="runs without the node listener"):
        graph.wait_for_graph("listener")


@pytest.fixture
def waiting(domain, monkeypatch):
    """A client with no `--wait`, for which a second passes with each look at the graph."""
    clock = SimpleNamespace(now=0)

    def sleep(_):
        clock.now += 1

    def make(health_at):
        graph = Client(argparse.Namespace(namespace="/jacky", wait=None))
        monkeypatch.setattr(graph, "health", lambda: health_at(clock.now))
        return graph, clock

    monkeypatch.setattr(client, "time", SimpleNamespace(monotonic=lambda: clock.now, sleep=sleep))
    return make


def test_a_first_start_of_an_hour_is_awaited_and_explained_once(waiting, capsys):
    graph, clock = waiting(lambda now: {"cortex": Health(ready=now >= 3600, failed=False, troubles={}, restarts=2)})
    graph.wait_for("cortex")
    assert clock.now == 3600
    assert capsys.readouterr().err == "jacky: The node cortex is still loading. A first start takes minutes.\n"


@pytest.mark.parametrize(
    "health_at",
    [
        pytest.param(lambda now: {}, id="silent"),
        pytest.param(lambda now: {"cortex": Health(False, False, {}, restarts=now // 20)}, id="keeps crashing"),
    ],
)
def test_a_node_that_gets_nowhere_is_not_awaited_for_ever(waiting, health_at):
    graph, clock = waiting(health_at)
    with roster.claim("/jacky", "cortex"), pytest.raises(JackyError, match="cortex is still starting"):
        graph.wait_for("cortex")
    assert 600 < clock.now < 700
