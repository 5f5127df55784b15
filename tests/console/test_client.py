import argparse

import pytest

from jacky_common.errors import JackyError
from jacky_common.lifecycle.health import Health
from jacky_console.graph import client
from jacky_console.graph.client import Client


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
