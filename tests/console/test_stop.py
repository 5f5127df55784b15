"""`jacky status` and `jacky stop`, among graphs that they must tell apart."""

import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from jacky_common.errors import JackyError
from jacky_console.launcher import graph_processes, stopping

from harness.launch_scenarios import all_end, command, jacky, kill_with_nodes, node_processes
from harness.live_graph import PATIENCE, free_domain, until

GUARD = [sys.executable, "-m", "jacky_cortex.guard_node"]


@pytest.fixture
def start(domain):
    started = []

    def start_one(words, **variables):
        started.append(psutil.Popen(words, env=os.environ | variables, stdin=subprocess.PIPE))
        return started[-1]

    yield start_one
    for process in started:
        kill_with_nodes(process)
        process.communicate()


def guards(folder, *namespaces):
    nodes = [
        {"node": {"pkg": "jacky_cortex", "exec": "guard_node", "name": "guard", "namespace": space, "respawn": "true"}}
        for space in namespaces
    ]
    (file := folder / "guards.launch.yaml").write_text(json.dumps({"launch": nodes}))
    return command("run", str(file))


def test_status_shows_one_graph_and_stop_ends_only_that(start, tmp_path):
    launcher = start(guards(tmp_path, "/upstairs"))
    with free_domain() as other:
        elsewhere = start([*GUARD, "--ros-args", "-r", "__ns:=/upstairs"], ROS_DOMAIN_ID=str(other))
        by_hand = start(GUARD)
        lookalike = start(["/bin/sh", "-c", "read _", "jacky_cortex.guard_node", "__ns:=/upstairs"])

        status = json.loads(jacky("status", "--json", "--wait", "200", "--namespace", "upstairs").stdout)
        guard = node_processes(launcher)["guard"]
        assert (status["running"], status["started_by"], status["page"]) == (True, "run", None)
        assert [(node["name"], node["state"], node["pid"]) for node in status["nodes"]] == [
            ("guard", "ready", guard.pid)
        ]

        processes = launcher.children(recursive=True)
        assert jacky("stop", "--namespace", "upstairs").stdout == "Stopped guard in /upstairs.\n"
        assert launcher.wait(PATIENCE) == 0
        assert all_end(processes)
        assert [process.poll() for process in (elsewhere, by_hand, lookalike)] == [None] * 3
        assert stopping.stop("/upstairs") is None

        assert stopping.stop("/jacky") == ["guard"]
        assert by_hand.poll() is not None
        assert elsewhere.poll() is None
        elsewhere.kill()


def test_a_launcher_that_runs_another_namespace_too_is_left_alone(start, tmp_path):
    launcher = start(guards(tmp_path, "/upstairs", "/cellar"))
    until(lambda: graph_processes.find("/upstairs").nodes and graph_processes.find("/cellar").nodes)
    with pytest.raises(JackyError, match="also runs things outside /upstairs"):
        stopping.stop("/upstairs")
    assert launcher.poll() is None


def test_a_node_that_was_given_up_is_shown_as_down(start, tmp_path):
    words = guards(tmp_path, "/jacky")
    launch = json.loads(Path(words[-1]).read_text())
    launch["launch"].append({"node": {"pkg": "no_such", "exec": "lamp_node", "name": "lamp", "namespace": "/jacky"}})
    Path(words[-1]).write_text(json.dumps(launch))
    start(words)

    done = jacky("status", "--json", "--wait", "200")

    assert {node["name"]: node["state"] for node in json.loads(done.stdout)["nodes"]} == {
        "guard": "ready",
        "lamp": "down",
    }
    assert (done.returncode, done.stderr) == (1, "jacky: Not working: lamp.\n")


def test_without_a_graph_status_fails(domain):
    done = jacky("status", "--json")
    assert done.returncode == 1
    assert json.loads(done.stdout)["running"] is False
    assert "No graph is running" in done.stderr
