"""`jacky`, `jacky ask` and `jacky settings` as a user runs them, on a scripted model."""

import json
import os
import pty
import signal
import subprocess
import threading

import psutil
import pytest
from jacky_msgs.msg import Event

from jacky_common.settings import settings_file
from jacky_console.launcher import roster

from harness.launch_scenarios import (
    LIE,
    all_end,
    command,
    companion_arguments,
    jacky,
    kill_with_nodes,
    launch_words,
    node_processes,
)
from harness.live_graph import PATIENCE, until

LIGHT = {"voice": "off", "embedder": "off", "kinect": "off"}


class Terminal:
    """`jacky` on a pseudo-terminal."""

    def __init__(self, *words):
        self._near, far = pty.openpty()
        environment = {**os.environ, "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.process = psutil.Popen(command(*words), stdin=far, stdout=far, stderr=far, env=environment)
        os.close(far)
        self.shown = ""
        self._seen = 0
        threading.Thread(target=self._read, daemon=True).start()

    def type(self, keys):
        os.write(self._near, keys.encode())

    def expect(self, *texts):
        for text in texts:
            until(lambda text=text: text in self.shown[self._seen :], 2 * PATIENCE)
            self._seen = self.shown.index(text, self._seen) + len(text)

    def _read(self):
        with open(self._near, errors="replace", newline="") as stream:  # noqa: PTH123
            try:
                while True:
                    self.shown += stream.read(1)
            except OSError:
                return


@pytest.fixture
def terminal(domain, tmp_path):
    opened = Terminal(*launch_words(companion_arguments(tmp_path, **LIGHT)))
    yield opened
    kill_with_nodes(opened.process)
    print(opened.shown)


def test_piped_lines_are_each_answered_and_bad_ones_each_get_a_line(domain, tmp_path):
    arguments = companion_arguments(tmp_path, **LIGHT, memory_max_turns="99", namespace="/upstairs")
    lines = [b"\xef\xbb\xbfSet a timer for two minutes.", b"", b"x" * 1_000_000, b"caf\xe9", b"Hello."]

    done = jacky(*launch_words(arguments), stdin=b"\r\n".join(lines))

    shown = done.stdout.splitlines()
    assert shown[0] == "You: Set a timer for two minutes."
    assert set(shown[1:3]) == {"  [set_timer(seconds=120): succeeded]", "Jacky: I set a timer for 2 minutes."}
    assert shown[3:] == ["You: Hello.", "Jacky: Hello there.", "       Nice weather today."]
    for cause in ("memory_max_turns must be a whole number from 1 to 50", "is empty", "too long", "not UTF-8"):
        assert done.stderr.count(cause) == 1, done.stderr
    assert done.returncode == 1
    assert roster.claimed("/upstairs") == set()


def test_a_chat_at_the_terminal(terminal, graph):
    terminal.expect("Page: http://127.0.0.1:", "Jacky is ready.", "You:")
    terminal.type("Tell me a story.\r")
    terminal.expect("Jacky: Once there was a fox.")
    terminal.process.send_signal(signal.SIGINT)
    terminal.expect("[interrupted]")

    graph.publisher(Event, "events").publish(Event(source="test", text="Good evening."))
    terminal.expect("Jacky: Good evening.")

    terminal.type("Tell me a story.\r")
    terminal.expect("Jacky: Once there was a fox.")
    node_processes(terminal.process)["cortex"].kill()
    terminal.expect("The node cortex died", "The cortex stopped before it had answered.")
    terminal.type("Hello.\r")
    terminal.expect("Nice weather today.", "You:")

    processes = terminal.process.children(recursive=True)
    terminal.type("\x04")
    assert terminal.process.wait(PATIENCE) == 0
    assert all_end(processes)
    assert "Traceback" not in terminal.shown


def test_a_node_that_ros_has_not_discovered_is_not_started_twice(graph, tmp_path):
    graph.start("cortex", "jacky_cortex.cortex_node", model=companion_arguments(tmp_path)["model"])
    graph.processes["cortex"].send_signal(signal.SIGSTOP)
    try:
        assert "desktop:= cannot apply" in jacky("desktop:=sim").stderr
    finally:
        graph.processes["cortex"].send_signal(signal.SIGCONT)
    graph.ready()


def test_commands_on_a_graph_that_they_did_not_start(graph, tmp_path):
    graph.start("cortex", "jacky_cortex.cortex_node", model=companion_arguments(tmp_path)["model"])
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()

    chat = jacky("--json", stdin=b"Set a timer for two minutes.\n\nSet a timer for five minutes.\n")
    timer, empty, lie = map(json.loads, chat.stdout.splitlines())
    assert timer["heard"] == "Set a timer for two minutes."
    assert [(r["tool"], r["arguments"]["seconds"], r["ok"]) for r in timer["receipts"]] == [("set_timer", 120, True)]
    assert empty["error"] == "The message is empty."
    assert LIE not in lie["said"]
    assert jacky("ask", "-", stdin=b"Hello.\n").stdout == "Hello there. Nice weather today.\n"
    assert "desktop:= cannot apply" in jacky("desktop:=sim").stderr
    assert "already running" in jacky("run").stderr

    assert jacky("settings", "memory_max_turns", "9").stdout.startswith("cortex.memory_max_turns = 9\n")
    assert jacky("settings", "set", "desktop.allow_timers", "off").returncode == 0
    for words, cause in [
        (["memory_max_turns", "99"], "must be a whole number from 1 to 50"),
        (["language", "fr"], "must be one of en, de"),
        (["memory_max_turn"], "Did you mean memory_max_turns?"),
    ]:
        refused = jacky("settings", *words)
        assert (refused.returncode, refused.stderr.count("\n")) == (1, 1)
        assert cause in refused.stderr
    listed = {row["name"]: row for row in map(json.loads, jacky("settings", "--json").stdout.splitlines())}
    assert (listed["memory_max_turns"]["value"], listed["memory_max_turns"]["limits"]) == (9, [1, 50])
    assert (listed["memory_max_turns"]["default"], listed["language"]["choices"]) == (5, ["en", "de", "es"])
    assert listed["allow_timers"]["value"] is False
    assert settings_file("cortex").read_text() == "memory_max_turns: 9\n"


def test_a_model_that_cannot_be_fetched_is_said_and_the_graph_starts(domain, tmp_path, monkeypatch):
    monkeypatch.setenv("JACKY_MODELS", str(tmp_path / "no models"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    done = jacky(*launch_words(LIGHT), "desktop:=sim", stdin=b"Hello.\n")
    assert done.returncode == 1
    assert done.stderr.count("smollm3-3b was not fetched") == 1
    assert "jacky models fetch smollm3-3b" in done.stderr
    assert "Traceback" not in done.stderr


def test_without_a_graph_a_client_says_so(domain):
    done = subprocess.run(command("ask", "--wait", "0", "Hello."), capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stderr == f"jacky: No graph is running in /jacky on ROS domain {domain}. Start one with `jacky run`.\n"
