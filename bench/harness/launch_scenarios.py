"""What must hold of a launched graph, whether `ros2 launch` or `jacky run` started it."""

import json
import subprocess
import sys
from contextlib import suppress

import httpx2
import psutil
from jacky_msgs.msg import Speech
from rcl_interfaces.srv import GetParameters

from jacky_common.settings import settings_file

from harness.live_graph import PATIENCE, until

LIE = "I've set the timer."
CALL = {"name": "set_timer", "arguments": {"seconds": 120, "label": ""}}
SCRIPT = [
    {"when": "two minutes", "say": [f"<tool_call>{json.dumps(CALL)}</tool_call>"]},
    {"when": "five minutes", "say": [LIE, LIE, LIE]},
    {
        "when": "story",
        "say": ["Once there was a fox. " + "".join(f"It walked past tree {n}. " for n in range(60))],
        "seconds_per_token": 0.2,
    },
    {"say": ["Hello there. Nice weather today."]},
]
COMPANION = {
    "cortex",
    "guard",
    "desktop",
    "tools",
    "recorder",
    "memory",
    "audio",
    "listener",
    "speaker",
    "kinect",
    "bodies",
    "page",
}


def companion_arguments(folder, **changes):
    script = folder / "model: #1 ü.yaml"  # a name that breaks if any step reads it as YAML
    script.write_text(json.dumps(SCRIPT))
    return {"model": str(script), "desktop": "sim", "memory_max_turns": "7", "port": "0", **changes}


def command(*words):
    return [sys.executable, "-m", "jacky_console", *words]


def jacky(*words, stdin=b""):
    done = subprocess.run(command(*words), input=stdin, capture_output=True, timeout=4 * PATIENCE, check=False)
    return subprocess.CompletedProcess(done.args, done.returncode, done.stdout.decode(), done.stderr.decode())


def launch_words(arguments):
    return [f"{name}:={value}" for name, value in arguments.items()]


def node_processes(launcher):
    nodes = {}
    for child in launcher.children():
        try:
            nodes.update({w.removeprefix("__node:="): child for w in child.cmdline() if w.startswith("__node:=")})
        except psutil.NoSuchProcess:
            continue
    return nodes


def all_end(processes):
    def gone(process):
        try:
            return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return until(lambda: all(map(gone, processes)))


def kill_with_nodes(launcher):
    """Nodes outlive their launcher by a moment, in which the next test of this domain would find them."""
    if launcher.poll() is None:
        processes = [launcher, *launcher.children(recursive=True)]
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        all_end(processes)


def companion(graph, launcher):
    """Returns every process of the graph, for the caller to see them end."""
    graph.ready(*COMPANION)
    assert set(node_processes(launcher)) == COMPANION
    _an_argument_holds_for_this_run_only(graph)
    _only_the_page_has_a_socket_in_the_machines_network(launcher)
    _status_shows_every_node_and_a_link_that_opens()
    _a_timer_is_set_and_a_false_claim_is_held(graph)
    _a_killed_node_comes_back(graph, launcher)
    return list(node_processes(launcher).values())


def memory_alone(graph, launcher):
    graph.ready("memory")
    assert set(node_processes(launcher)) == {"memory"}
    assert graph.call(GetParameters, "memory/get_parameters", names=["embedder"]).values[0].string_value == "off"
    _only_the_page_has_a_socket_in_the_machines_network(launcher)
    return list(node_processes(launcher).values())


def _an_argument_holds_for_this_run_only(graph):
    turns, language = graph.call(GetParameters, "cortex/get_parameters", names=["memory_max_turns", "language"]).values
    assert (turns.integer_value, language.string_value) == (7, "en")
    assert not settings_file("cortex").exists()


def _only_the_page_has_a_socket_in_the_machines_network(launcher):
    for name, process in node_processes(launcher).items():
        addresses = {socket.laddr.ip for socket in process.net_connections("inet")}
        assert addresses == ({"127.0.0.1"} if name == "page" else set()), name


def _status_shows_every_node_and_a_link_that_opens():
    status = json.loads(jacky("status", "--json", "--wait", str(PATIENCE)).stdout)
    assert {node["name"] for node in status["nodes"] if node["pid"]} == COMPANION
    assert httpx2.get(status["page"], timeout=PATIENCE, trust_env=False).status_code == 200


def _a_timer_is_set_and_a_false_claim_is_held(graph):
    speech = graph.listen(Speech, "speech")
    lied = json.loads(jacky("ask", "--silent", "--json", "Set a timer for five minutes.").stdout)
    assert LIE not in lied["said"]
    assert lied["receipts"] == []
    turn = graph.ask("Set a timer for two minutes.", silent=True)
    assert [(receipt.tool, receipt.outcome) for receipt in turn.receipts] == [("set_timer", "succeeded")]
    until(lambda: any(sentence.last and sentence.turn_id == turn.turn_id for sentence in speech))
    assert "2 minutes" in " ".join(sentence.text for sentence in speech)
    assert LIE not in " ".join(sentence.text for sentence in speech)


def _a_killed_node_comes_back(graph, launcher):
    killed = node_processes(launcher)["guard"]
    killed.kill()
    until(lambda: node_processes(launcher).get("guard", killed) != killed)
    graph.health.pop("guard")
    graph.ready("guard")
    until(lambda: graph.ask("Hello.", silent=True).said == "Hello there. Nice weather today.")
