import json
import time
from datetime import datetime, timedelta
from pathlib import Path

from jacky_msgs.msg import Event, Speech, Turn
from jacky_msgs.srv import CallTool, ListTools
from std_msgs.msg import Bool
from std_srvs.srv import Trigger

from jacky_common.files import forgetting, paths
from jacky_common.ros import qos
from jacky_common.settings import Settings
from jacky_tools import readiness
from jacky_tools.agenda.store import Agenda
from jacky_tools.pc.clock import WallClock
from jacky_tools.timers.store import Timer, Timers

from harness.live_graph import until

ROOT = Path(__file__).parents[2]
AGENDA = ("set_alarm", "set_reminder", "add_event", "read_agenda", "cancel_entry", "move_entry", "snooze_alarm")
ALWAYS = ("get_status", "get_time", "calculate", "change_timer", *AGENDA)


def offered(graph):
    return {tool.name for tool in graph.call(ListTools, "desktop/list_tools").tools if tool.examples}


def call(graph, tool, **arguments):
    return graph.call(CallTool, "desktop/call_tool", tool=tool, arguments=json.dumps(arguments)).receipt


def test_with_no_desktop_permissions_hold_and_a_timer_outlives_a_kill(graph, monkeypatch, tmp_path):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
    findings = list(readiness.findings({"desktop": Settings("desktop", readiness.SETTINGS["desktop"])}))
    assert len(findings) == 6 and all(finding.level == "warning" and finding.cure for finding in findings)

    graph.start("desktop", "jacky_tools.desktop_node")
    graph.ready()
    assert offered(graph) == {
        "set_timer",
        "cancel_timer",
        "write_note",
        "remove_items",
        "read_note",
        "delete_note",
        *ALWAYS,
    }
    assert graph.set("desktop", allow_notes=False)[0].successful
    assert call(graph, "write_note", title="a", text="b").outcome == "failed"
    assert call(graph, "set_timer", seconds=1, label="tea").outcome == "succeeded"

    graph.stop("desktop", kill=True)
    graph.start("desktop", "jacky_tools.desktop_node")
    graph.ready()
    events = graph.listen(Event, "events")
    until(lambda: events)
    time.sleep(0.6)
    (event,) = events
    assert event.text == event.receipts[0].summary == "Your tea timer is up."
    assert offered(graph) == {"set_timer", "cancel_timer", *ALWAYS}


def test_a_forgetting_empties_the_trash_also_if_the_node_was_down(graph, home):
    def trash_a_note():
        assert call(graph, "write_note", title="diary", text="secret").outcome == "succeeded"
        graph.call(CallTool, "desktop/call_tool", tool="delete_note", arguments='{"title": "diary"}', confirmed=True)
        assert [file.read_text() for file in home.rglob("diary.txt")] == ["secret\n"]

    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()
    trash_a_note()
    forgetting.advance(paths.OWNER)
    assert graph.call(Trigger, "desktop/forgotten").success and not list(home.rglob("diary.txt"))

    trash_a_note()
    graph.stop("desktop", kill=True)
    forgetting.advance(paths.OWNER)
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()
    assert not list(home.rglob("diary.txt"))


def test_a_stop_pauses_the_music(graph):
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()
    halts = graph.node.create_publisher(Bool, "halt", qos.STREAM)
    assert call(graph, "media", action="play").outcome == "succeeded"
    until(lambda: halts.publish(Bool(data=True)) or not json.loads(call(graph, "get_status").state)["playing"])


def test_timers_that_came_due_while_jacky_was_off_pass_the_guard_as_it_starts(graph, tmp_path, home):
    timers = Timers(home / "sim" / "timers.json")
    timers.add(Timer(seconds=180, due=time.time() - 3600, label="tea"))
    timers.add(Timer(seconds=60, due=time.time() - 1, language="de"))
    (tmp_path / "model.yaml").write_text("[{say: [Hello.]}]")
    graph.start("guard", "jacky_cortex.guard_node")
    speech = graph.listen(Speech, "speech")
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.start("cortex", "jacky_cortex.cortex_node", model=tmp_path / "model.yaml")
    until(lambda: sum(sentence.last for sentence in speech) == 2)
    said = " ".join(sentence.text for sentence in speech if sentence.text)
    assert (
        said.startswith("Your tea timer is up. It was due 1 hour") and "Dein Timer für 1 Minute ist abgelaufen." in said
    )


def test_the_example_provider_adds_a_tool_that_the_guard_covers(graph, monkeypatch, tmp_path):
    example, lamp, script = ROOT / "examples" / "lamp_node.py", tmp_path / "lamp", tmp_path / "model.yaml"
    assert example.read_text() in (ROOT / "docs" / "tools.md").read_text()
    switch_on = '<tool_call>{"name": "switch_lamp", "arguments": {"on": true}}</tool_call>'
    script.write_text(json.dumps([{"when": "turn on", "say": [switch_on, ""]}, {"say": ["The lamp is off."]}]))
    monkeypatch.setenv("LAMP", str(lamp))
    graph.start("lamp", example)
    graph.start("cortex", "jacky_cortex.cortex_node", model=script)
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    until(lambda: graph.ask("Turn on the lamp.").receipts)  # once the cortex has discovered it

    assert (graph.ask("Undo that.").said, lamp.read_text()) == ("I switched the lamp off.", "0")
    assert graph.ask("Turn on the lamp.").said == "I switched the lamp on."
    lie = graph.ask("Turn off the lamp.")
    assert lie.held[0].text == "The lamp is off." and "is off" not in lie.said
    assert lamp.read_text() == "1"


def test_a_reminder_rings_and_stays_due_until_it_has_been_said(graph):
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.ready()
    events, turns = graph.listen(Event, "events"), graph.publisher(Turn, "turns")
    at = (datetime.now() + timedelta(seconds=3)).isoformat(timespec="seconds")
    assert call(graph, "set_reminder", text="call the vet", at=at).outcome == "succeeded"
    (event,) = until(lambda: events)
    assert (event.source, event.text) == ("reminder", "A reminder: call the vet.")
    turns.publish(Turn(said=event.text, receipts=event.receipts))
    until(lambda: not Agenda(paths.agenda_file(), WallClock()).due())
