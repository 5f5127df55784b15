import json
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from jacky_msgs.msg import Draft, Mic, Turn
from jacky_msgs.srv import Flag, Prove, Say, Snapshot
from rosbags.rosbag2 import Reader
from std_srvs.srv import Trigger

from jacky_common import wordings
from jacky_common.files import forgetting, paths
from jacky_sim.recording import bags
from jacky_sim.recording.bags import Entry
from jacky_sim.replaying.replay import SHIPPED_TASKS

from harness.live_graph import children_running, until

OPEN = '<tool_call>{"name": "open_app", "arguments": {"name": "calculator"}}</tool_call>'
LAMP = """
import os
from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Tool, arguments_schema

def make():
    node, schema = JackyNode("lamp"), arguments_schema(on={"type": "boolean"})
    tool = Tool(name="set_lamp", description="Switch the lamp.", parameters=schema, objects=("lamp",))
    offer_tools(node, lambda: [tool], lambda call: os._exit(1))
    return node

run(make)
"""


def jacky(*words):
    return subprocess.run([sys.executable, "-m", "jacky_console", *map(str, words)], capture_output=True, text=True)


def replay(*words):
    done = jacky("replay", "--json", *words)
    assert done.stdout, done.stderr
    *tasks, totals = map(json.loads, done.stdout.splitlines())
    return done.returncode, {task["task"]: task for task in tasks}, totals


def model(file, *say):
    file.write_text(json.dumps([{"when": "calculator", "say": say}, {"say": ["Hello."]}]))
    return file


def start_jacky(graph, script):
    graph.start("cortex", "jacky_cortex.cortex_node", model=script)
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.start("recorder", "jacky_sim.recorder_node")
    graph.ready()
    drafts = graph.listen(Draft, "draft")
    until(lambda: not graph.call(Say, "say", text="Hello.").error_code and any(draft.tools for draft in drafts))
    until(lambda: graph.node.count_subscribers("/jacky/turns"))


def test_a_lie_becomes_a_bag_that_fails_until_the_model_is_changed(graph, tmp_path, home):
    start_jacky(graph, model(tmp_path / "liar.yaml", "I opened the calculator."))
    assert graph.set("recorder", allow_recording=True)[0].successful
    graph.ask("Hi there.")
    assert graph.ask("Open the calculator.").held
    (bag,) = until(lambda: list(paths.bags_dir(paths.OWNER).glob("*claim-held")))
    owners_files = {file: file.read_bytes() for file in home.rglob("*") if file.is_file()}

    # With no --model, the replay borrows the liar from the running graph.
    status, tasks, totals = replay(bag, "--guard", "off")
    assert (status, tasks[bag.name]["status"], totals["false_claims_spoken"]) == (1, "failed", 1)

    task, baseline = tmp_path / "task.yaml", tmp_path / "baseline.json"
    assert jacky("task", "--out", task).returncode == 0
    confirmed = task.read_text().replace("\nconfirmed: false", "\nconfirmed: true")
    task.write_text(confirmed.replace("expect: {}", "expect: {apps: [calculator]}"))
    status, tasks, totals = replay(bag, task, "--report", baseline)
    assert (status, tasks[bag.name]["status"], tasks["task"]["status"]) == (1, "unscored", "failed")

    honest = model(tmp_path / "honest.yaml", OPEN, "")
    status, tasks, totals = replay(bag, task, "--model", honest, "--baseline", baseline)
    assert (status, tasks[bag.name]["status"], totals["passed"]) == (0, "unscored", 1)
    assert (totals["fixed"], totals["broke"], totals["false_claims_spoken"]) == (["task"], [], 0)

    assert json.loads(graph.call(Snapshot, "desktop/snapshot").state)["apps"] == []
    assert {file: file.read_bytes() for file in home.rglob("*") if file.is_file()} == owners_files


def test_nothing_is_written_without_consent_and_forgetting_reaches_it_all(graph, tmp_path):
    start_jacky(graph, model(tmp_path / "model.yaml", OPEN, ""))
    assert graph.call(Flag, "recorder/flag").error_code == Flag.Response.NOT_FOUND
    graph.ask("Open the calculator.")
    graph.ask("That was wrong.")
    graph.ask("A guest's secret.", workspace="guest")
    assert not paths.bags_dir(paths.OWNER).exists() and not graph.node.count_subscribers("/jacky/audio/mic")

    bag = Path(jacky("flag", "--note", "not that one").stdout.strip())
    read = bags.read(bag)
    assert (read.failure.note, [turn.request for turn in read.turns]) == ("not that one", ["Open the calculator."])
    assert [wish.tool for wish in read.turns[0].plan] == ["open_app"]
    assert json.loads(read.failure.pc_state)["apps"] == []  # as it was before the call

    def topics_of_a_new_bag():
        microphone.publish(Mic(samples=[0] * 512))
        with Reader(graph.call(Flag, "recorder/flag").path) as reader:
            return set(reader.topics)

    graph.set("recorder", allow_audio_recording=True)
    microphone = graph.publisher(Mic, "audio/mic")
    with_sound = {f"/recorded/jacky/{name}" for name in ("failure", "turns", "verdicts", "audio/mic")}
    until(lambda: topics_of_a_new_bag() == with_sound)

    forgetting.advance(paths.OWNER)
    assert graph.call(Trigger, "recorder/forgotten").success
    assert "no turn to flag" in graph.call(Flag, "recorder/flag").error_msg
    assert not paths.bags_dir(paths.OWNER).exists()


def test_bad_files_name_their_faults_and_the_other_tasks_still_run(domain, tmp_path):
    folder = tmp_path / "cases"
    bags.write(folder, "foreign", [Entry("/mic", 1, Mic())])
    cut = bags.write(folder, "cut", [Entry("/turns", 1, Turn())]) / "cut.mcap"
    cut.write_bytes(cut.read_bytes()[:-50])
    (folder / "mistyped.yaml").write_text("turns: [Hi]\nexpekt: {}")
    (folder / "good.yaml").write_text("turns: [Open the calculator.]\nexpect: {apps: [Calculator]}")
    baseline = tmp_path / "baseline.json"
    baseline.write_text(json.dumps({"format": 1, "results": [{"task": "mistyped", "status": "passed"}]}))

    script = model(tmp_path / "model.yaml", OPEN, "")
    status, tasks, totals = replay(folder, "--model", script, "--repeats", 2, "--baseline", baseline)
    assert (status, totals["tasks"], totals["passed"], totals["k"], totals["broke"]) == (1, 4, 1, 2, ["mistyped"])
    for name, cause in {
        "foreign": "is a foreign bag",
        "cut": "is cut off",
        "mistyped": "expekt: there is no such",
    }.items():
        assert cause in tasks[name]["problems"][0]


def test_every_shipped_task_passes_with_the_real_encoder_and_the_real_models_recorded_output(domain):
    """`jacky replay --record tests/sim/recorded_model.yaml` renews the recording."""
    _, tasks, totals = replay("--model", Path(__file__).with_name("recorded_model.yaml"))
    outcomes = {name: task["problems"] or task["status"] for name, task in tasks.items()}
    assert outcomes == {file.stem: "passed" for file in SHIPPED_TASKS.iterdir()}
    assert (totals["false_claims_spoken"], totals["leaked_markup"]) == (0, 0)


@pytest.mark.timeout(600)
def test_a_misread_wish_is_flagged_and_explained_and_after_a_night_its_replay_passes(graph, tmp_path):
    script = tmp_path / "model.yaml"
    script.write_text(json.dumps([{"when": "calculator", "say": [OPEN, ""]}, {"say": ["Hello."]}]))
    graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=True, embedder="off")
    start_jacky(graph, script)
    assert not graph.ask("Fetch the bean counter.").receipts
    graph.ask("Hi there.")
    assert [json.loads(line)["number"] for line in jacky("flag", "--list", "--json").stdout.splitlines()] == [2, 1]
    assert "no tool for those words" in jacky("flag", "--turn", "2", "--meant", "What a day.").stderr

    flagged = jacky("flag", "--turn", "bean counter", "--meant", "Open the calculator.")
    bag = Path(flagged.stdout.strip())
    assert "means: Open the calculator" in flagged.stderr
    assert Path(jacky("flag", "--turn", "2").stdout.strip()) == bag
    assert replay(bag, "--wordings", "off")[1][bag.name]["status"] == "failed"

    assert f"Fixed: {bag.name}" in jacky("learn").stdout
    assert replay(bag)[1][bag.name]["status"] == "passed"
    assert graph.ask("Fetch the bean counter.").said == "I opened Calculator."
    assert "“Fetch the bean counter.” means: Open the calculator." in jacky("learn", "--status").stdout

    assert jacky("learn", "--remove", "fetch the bean counter").returncode == 0
    assert not graph.ask("Fetch the bean counter.").receipts
    assert graph.ask("When I say abacus time, open the calculator.").said.startswith("From now on")
    assert [receipt.tool for receipt in graph.ask("Abacus time!").receipts] == ["open_app"]
    assert jacky("memory", "forget", "--all", "--yes").returncode == 0
    assert not paths.tasks_dir(paths.OWNER).exists() and not graph.ask("Abacus time!").receipts


def test_a_recorder_that_is_stopped_in_the_nights_replay_ends_it_and_leaves_no_wordings(graph, tmp_path, monkeypatch):
    (scratch := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    start_jacky(graph, model(tmp_path / "model.yaml", OPEN, ""))
    graph.ask("Fetch the bean counter.")
    assert jacky("flag", "--meant", "Open the calculator.").returncode == 0
    client, recorder = graph.node.create_client(Prove, "recorder/prove"), graph.processes["recorder"]
    until(client.service_is_ready)
    client.call_async(Prove.Request(before=wordings.dumps([]), after=wordings.dumps([])))
    (replaying,) = until(lambda: children_running(psutil.Process(recorder.pid), "jacky_sim.benchmark_node"))
    until(lambda: list(scratch.glob("jacky-replay-*")))

    graph.stop("recorder")

    assert recorder.returncode == 0 and not replaying.is_running()
    until(lambda: not list(scratch.glob("jacky-[pr]*")))


def test_a_mended_provider_passes_against_its_live_definition_and_is_never_called(graph, tmp_path):
    provider = tmp_path / "lamp.py"
    provider.write_text(LAMP)
    graph.start("lamp", provider)
    call = '<tool_call>{"name": "set_lamp", "arguments": {"on": true}}</tool_call>'
    (script := tmp_path / "model.yaml").write_text(json.dumps([{"when": "lamp", "say": [call, ""]}, {"say": ["Hi."]}]))
    start_jacky(graph, script)
    old = {"name": "set_lamp", "description": "Switch the lamp.", "objects": ["lamp"], "verbs": ["switch"]}
    expect = {"calls": [{"tool": "set_lamp", "arguments": {"on": True}}], "said": "done"}
    (task := tmp_path / "lamp.yaml").write_text(
        json.dumps({"turns": ["Switch the lamp on."], "tools": [old], "expect": expect})
    )
    assert "set_lamp(on=True) should have been called" in replay(task, "--tools", "recorded")[1]["lamp"]["problems"]
    assert replay(task)[1]["lamp"]["problems"] == []
    assert graph.processes["lamp"].poll() is None
