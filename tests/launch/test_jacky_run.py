"""The launch files under `jacky run`."""

import signal
import subprocess

import psutil
import pytest

from harness import launch_scenarios as scenarios
from harness.live_graph import PATIENCE


@pytest.fixture
def run(domain, tmp_path):
    started = []

    def start(name, arguments):
        with (tmp_path / "run.log").open("w") as log:
            words = scenarios.command("run", name, *scenarios.launch_words(arguments))
            started.append(psutil.Popen(words, stdout=log, stderr=subprocess.STDOUT))
        return started[-1]

    yield start
    for process in started:
        scenarios.kill_with_nodes(process)
    print((tmp_path / "run.log").read_text())


def test_companion_until_ctrl_c(run, graph, tmp_path):
    launcher = run("companion", scenarios.companion_arguments(tmp_path))
    scenarios.companion(graph, launcher)
    processes = launcher.children(recursive=True)

    launcher.send_signal(signal.SIGINT)

    assert launcher.wait(PATIENCE) == 0
    assert scenarios.all_end(processes)
    log = (tmp_path / "run.log").read_text()
    assert log.count("The node guard died of signal 9 (Killed); restarting it.") == 1
    assert "Traceback" not in log
    assert "http://" not in log


def test_memory_alone_refuses_a_twin_and_ends_with_a_killed_launcher(run, graph):
    launcher = run("memory", {"embedder": "off"})
    scenarios.memory_alone(graph, launcher)
    processes = launcher.children(recursive=True)

    twin = scenarios.jacky("run", "memory")
    assert twin.returncode == 1
    assert twin.stderr.count("\n") == 1
    assert "already running in /jacky" in twin.stderr

    launcher.kill()
    assert scenarios.all_end(processes)
