import json
import subprocess
import sys

import pytest
from jacky_msgs.msg import Failure, Mic, Turn, Verdict

from jacky_common.errors import JackyError
from jacky_common.ros import conversions
from jacky_common.tools import Call, Outcome, Tool
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.recording import bags
from jacky_sim.recording.bags import Entry
from jacky_sim.recording.complaints import is_complaint
from jacky_sim.recording.drafting import as_draft, task_from_bag
from jacky_sim.recording.recent import Moment, Recent
from jacky_sim.task import Task, read_task
from jacky_tools.pc import status

READ_WITHOUT_JACKY = """
import sys
sys.modules["jacky_msgs"] = sys.modules["rclpy"] = sys.modules["rosbags"] = None
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
with open(sys.argv[1], "rb") as file:
    for _, channel, _, message in make_reader(file, decoder_factories=[DecoderFactory()]).iter_decoded_messages():
        print(channel.topic, message)
"""


@pytest.fixture
def bag(tmp_path):
    start = {"apps": ["firefox"], "volume": 30, "timers": {"tea": 60}, "notes": {"trip": "tent", "other": "private"}}
    pc = SimulatedPc(Task(turns=["hi"], start=start, faults=[{"tool": "open_app", "error": "frozen"}]), tmp_path)
    lamp = Tool(name="lamp", verbs=("switch",))
    tools = [conversions.tool_to_msg(tool) for tool in (*pc.tools(), lamp)]
    failure = Failure(
        format=1, turn_id="b", reason="flagged", language="de", pc_state=json.dumps(status.snapshot(pc)), tools=tools
    )
    receipts = [
        pc.perform(Call(tool="open_app", arguments={"name": "spotify"})),
        pc.perform(Call(tool="open_app", arguments={"name": "gimp"})),
        pc.perform(Call(tool="read_note", arguments={"title": "trip"})),
        Call(tool="lamp", arguments={"on": True}).receipt(Outcome.SUCCEEDED, "On."),
    ]
    turn = Turn(turn_id="b", request="Öffne Spotify", facts="Has a cat.", memories=["no"], held=[Verdict(text="Done.")])
    turn.receipts = [conversions.receipt_to_msg(receipt) for receipt in receipts]
    entries = [
        Entry("/jacky/turns", 1, Turn(turn_id="a", request="yes", said="Hallo")),
        Entry("/jacky/turns", 2, turn),
        Entry("/jacky/audio/mic", 2, Mic(samples=[1, -2, 3], echo=0.5)),
        Entry("/jacky/failure", 3, failure),
    ]
    return bags.write(tmp_path / "bags", "one", entries)


def test_a_bag_opens_in_the_mcap_reader_with_no_jacky(bag):
    command = [sys.executable, "-c", READ_WITHOUT_JACKY, bag / "one.mcap"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert all(
        part in printed for part in ("request=Öffne Spotify", "text=Done.", "samples=[1, -2, 3]", "reason=flagged")
    )
    assert {path.stat().st_mode & 0o077 for path in (bag, *bag.iterdir())} == {0}


def test_a_bag_becomes_a_task_that_meets_what_the_turn_met(bag, tmp_path):
    task = task_from_bag(bag)
    assert (task.confirmed, task.language, task.facts) == (False, "de", "Has a cat.")
    assert [(turn.user, turn.memories) for turn in task.turns] == [("Öffne Spotify", ["no"])]
    assert [(past.user, past.said) for past in task.history] == [("yes", "Hallo")]
    pc = SimulatedPc(task, tmp_path / "again")
    state = pc.state()
    assert (state.apps, state.volume, state.timers, state.notes) == (
        ("firefox",),
        30,
        (60,),
        {"other": "", "trip": "tent"},
    )
    assert pc.perform(Call(tool="open_app", arguments={"name": "Rechner"})).state["error"] == "frozen"
    assert pc.perform(Call(tool="lamp", arguments={"on": True})).summary == "On."
    (tmp_path / "draft.yaml").write_text(as_draft(task))
    assert read_task(tmp_path / "draft.yaml").model_dump() == task.model_dump()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[: len(whole) // 2], "is cut off"),
        (lambda whole: b"", "is cut off"),
        (lambda whole: b"PK" + whole, "is not an MCAP file"),
        (lambda whole: whole[:200] + whole[-200:], "is damaged"),
    ],
)
def test_a_damaged_bag_names_its_fault(bag, damage, cause):
    (bag / "one.mcap").write_bytes(damage((bag / "one.mcap").read_bytes()))
    with pytest.raises(JackyError, match=cause):
        task_from_bag(bag)


def test_a_bag_from_a_newer_jacky_says_so(tmp_path):
    with pytest.raises(JackyError, match="newer Jacky"):
        task_from_bag(bags.write(tmp_path, "new", [Entry("/failure", 1, Failure(format=2))]))


def test_the_oldest_bags_make_room(tmp_path):
    written = [bags.write(tmp_path / "bags", name, [Entry("/turns", 1, Turn(said="x" * 100_000))]) for name in "abc"]
    bags.trim(tmp_path / "bags", 250_000)
    assert [bag.exists() for bag in written] == [False, True, True]
    bags.trim(tmp_path / "bags", 1)
    assert [bag.exists() for bag in written] == [False, False, True]


@pytest.mark.parametrize(
    ("names", "room", "left"),
    [
        ("1-flagged 2-claim-held 3-user-complained 4-tool-failed", 350_000, "134"),
        ("1-flagged 2-flagged 3-claim-held 4-tool-failed", 250_000, "124"),
        ("1-flagged 2-flagged 3-claim-held 4-flagged", 250_000, "24"),
        ("1-flagged 2-claim-held", 1, "12"),
    ],
)
def test_automatic_bags_go_before_flagged_ones(tmp_path, names, room, left):
    for name in names.split():
        bags.write(tmp_path / "bags", name, [Entry("/turns", 1, Turn(said="x" * 100_000))])
    bags.trim(tmp_path / "bags", room)
    assert sorted(bag.name[0] for bag in (tmp_path / "bags").iterdir()) == list(left)


def moment(request, outcome=None):
    receipts = [conversions.receipt_to_msg(Call(tool="x", arguments={}).receipt(outcome, ""))] if outcome else []
    return Moment(Turn(request=request, receipts=receipts), 0, "", (), "en")


def test_a_failed_yes_is_replayed_from_its_question_and_a_complaint_names_the_turn_before():
    recent = Recent()
    assert not recent.add(moment("Hello")) and not recent.add(moment("Close it", Outcome.UNCONFIRMED))
    incidents = [recent.add(moment("Yes", Outcome.UNKNOWN)), recent.add(moment("That didn't work")), recent.flagged("")]
    assert [incident.reason for incident in incidents] == ["tool failed", "user complained", "flagged"]
    assert all([m.turn.request for m in incident.turns] == ["Close it", "Yes"] for incident in incidents)


def test_a_flag_with_an_id_names_that_very_turn():
    recent = Recent()
    for turn_id in "abc":
        recent.add(Moment(Turn(turn_id=turn_id, request="That didn't work"), 0, "", (), "en"))
    incident = recent.flagged("no", "b")
    assert [[m.turn.turn_id for m in part] for part in (incident.history, incident.turns)] == [["a"], ["b"]]
    assert recent.flagged("", "unknown") is None


def test_complaints():
    assert all(map(is_complaint, ["No, that’s wrong.", "You didn't open it!", "Das hat nicht geklappt."]))
    assert not any(map(is_complaint, ["What's wrong with my bike?", "That worked.", "Ist Pluto ein falscher Planet?"]))
