"""Jacky under ROS's own `ros2` command, from a workspace that `make ros` has built and that is sourced."""

import json
import signal
import subprocess

import psutil
import pytest

from harness import launch_scenarios as scenarios
from harness.live_graph import PATIENCE, until

pytest.importorskip("ros2launch", reason="needs ROS's own ros2 command")


@pytest.fixture
def launch(domain, tmp_path):
    started = []

    def start(name, **arguments):
        with (tmp_path / "launch.log").open("w") as log:
            words = ["ros2", "launch", "jacky_bringup", f"{name}.launch.yaml", *scenarios.launch_words(arguments)]
            # Whoever runs the tests may ignore SIGINT, as a background job does, and `ros2 launch` would inherit that.
            started.append(psutil.Popen(["env", "--default-signal=INT", *words], stdout=log, stderr=log))
        return started[-1]

    yield start
    for process in started:
        scenarios.kill_with_nodes(process)
    print((tmp_path / "launch.log").read_text())


def ros2(*words):
    command = scenarios.command("exec", "ros2", *words)
    return subprocess.run(command, capture_output=True, text=True, timeout=2 * PATIENCE, check=True).stdout


def test_the_ros2_tools_reach_the_graph_and_jacky_stop_ends_it(launch, tmp_path):
    launcher = launch("companion", **scenarios.companion_arguments(tmp_path, voice="off", kinect="off", embedder="off"))
    assert json.loads(scenarios.jacky("status", "--json", "--wait", "200").stdout)["started_by"] == "ros2 launch"
    direct = ["--no-daemon", "--spin-time", "5"]

    assert "Nice weather" in ros2("action", "send_goal", "/jacky/ask", "jacky_msgs/action/Ask", "{text: Hello.}")
    assert "said='Dinner.'" in ros2("service", "call", "/jacky/say", "jacky_msgs/srv/Say", "{text: Dinner.}")
    assert "/jacky/" in ros2("topic", "echo", *direct, "--once", "/diagnostics", "diagnostic_msgs/msg/DiagnosticArray")
    assert "successful" in ros2("param", "set", *direct, "/jacky/cortex", "memory_max_turns", "10")

    processes = launcher.children(recursive=True)
    assert scenarios.jacky("stop").returncode == 0
    assert launcher.wait(PATIENCE) == 0
    assert scenarios.all_end(processes)


def test_sigterm_leaves_no_node_behind(launch, graph):
    launcher = launch("memory", embedder="off")
    processes = scenarios.memory_alone(graph, launcher)
    launcher.send_signal(signal.SIGTERM)
    assert scenarios.all_end(processes)


def test_a_node_that_refuses_to_start_is_not_respawned(launch, tmp_path, monkeypatch):
    monkeypatch.setenv("FASTDDS_DEFAULT_PROFILES_FILE", "mine.xml")
    launcher = launch("memory")
    until(lambda: "may face the network" in (tmp_path / "launch.log").read_text())
    node = scenarios.node_processes(launcher)["memory"]
    with pytest.raises(psutil.TimeoutExpired):
        node.wait(3)
    launcher.send_signal(signal.SIGINT)
    assert scenarios.all_end([node])
