"""What a client can send: at its limit it works, and past it the refusal names the limit."""

from contextlib import closing

import pytest
from jacky_msgs.srv import CallTool, Forget, Recall, Record, Remember

from jacky_common import provider
from jacky_common.errors import JackyError
from jacky_common.ros import calls, qos
from jacky_common.tools import Outcome, Receipt, Tool
from jacky_console.terminal import utterance
from jacky_cortex.conversation.turn_queue import MAX_WAITING, TurnQueue
from jacky_cortex.guard import judge
from jacky_cortex.guard.situation import Situation
from jacky_cortex.turn.turn import LONGEST_REQUEST, Fault, Turn
from jacky_memory import settings
from jacky_memory.curation import editing
from jacky_memory.extraction.errands import Errands
from jacky_memory.extraction.reading import MAX_READ
from jacky_memory.facts import lines
from jacky_memory.fleet import tokens
from jacky_memory.fleet.services import SERVICES
from jacky_memory.recall import search
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import MAX_FACT, MAX_NAME, MAX_TURN

from harness import staged_cortex
from harness.live_graph import until
from harness.staged_cortex import Jacky

READ = Receipt(tool="get_status", arguments={}, outcome=Outcome.SUCCEEDED, changes_world=False)


def text(length, unit="Tea time "):
    return (unit * length)[:length]


def test_a_message():
    assert utterance.checked("ä" * LONGEST_REQUEST)
    for bad, cause in [("a" * (LONGEST_REQUEST + 1), "8,000"), ("a\0b", "not UTF-8"), ("a\udcfc", "not UTF-8")]:
        with pytest.raises(JackyError, match=cause):
            utterance.checked(bad)


def test_a_flood_of_messages_shuts_out_no_event():
    with closing(TurnQueue(lambda turn: turn, lambda *_: None)) as queue:
        assert "the limit is 8,000" in queue.submit(Turn(text=text(LONGEST_REQUEST + 1))).result().error
        assert not any(queue.submit(Turn(text=text(LONGEST_REQUEST))).done() for _ in range(MAX_WAITING))
        assert queue.submit(Turn(text="Hello.")).result().fault is Fault.BUSY
        assert not queue.submit(Turn(text="Your timer is up.", direct=False)).done()


@pytest.mark.parametrize("unit", ["a.", "'", "Bob and ", "no "])
def test_a_command_is_read_whatever_fills_the_rest_of_the_message(unit, tmp_path):
    request = "Open Firefox. " + text(LONGEST_REQUEST - 14, unit)
    assert [wish.tool for wish in Jacky(tmp_path, {}, {}, "small").hear(request).plan] == ["open_app"]


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (judge.MAX_SENTENCE_CHARACTERS, lambda size: (text(size), {})),
        (judge.MAX_SENTENCES, lambda size: ("Hello. " * size, {})),
        (judge.MAX_REPLY_CHARACTERS, lambda size: ("Hello.".ljust(size), {})),
        (judge.MAX_REPLY_CHARACTERS, lambda size: ("Hello.", {"request": "Hi.".ljust(size)})),
        (judge.MAX_REPLY_CHARACTERS, lambda size: ("Hello.", {"before": "Hi.".ljust(size)})),
        (judge.MAX_RECEIPTS, lambda size: ("Hello.", {"receipts": [READ] * size})),
        (judge.MAX_EARLIER, lambda size: ("Hello.", {"earlier": [READ] * size})),
        (judge.MAX_TOOLS, lambda size: ("Hello.", {"tools": [Tool(name="wave")] * size})),
    ],
)
def test_the_guard_holds_what_is_too_long_to_judge(limit, build):
    def verdict(size):
        reply, fields = build(size)
        return judge.overall(staged_cortex.judge().reply(reply, Situation(**fields)))

    assert verdict(limit) == (False, "claims nothing")
    held, reason = verdict(limit + 1)
    assert held and f"over {limit:,} " in reason


def serve(memory, request, *, robot=False):
    service = next(service for service in SERVICES if isinstance(request, service.kind.Request))
    return service.answer(memory, request, robot=robot)


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (MAX_TURN, lambda size: Record.Request(text=text(size))),
        (MAX_NAME, lambda size: Record.Request(text="Hi.", speaker=text(size))),
        (MAX_NAME, lambda size: Record.Request(text="Hi.", id=text(size))),
        (MAX_FACT, lambda size: Remember.Request(text=text(size))),
        (MAX_NAME, lambda size: Remember.Request(text="I like tea.", category=text(size))),
        (MAX_FACT, lambda size: Forget.Request(about="tea".ljust(size))),
        (search.MAX_QUERY, lambda size: Recall.Request(query=text(size))),
        (search.MAX_HITS, lambda size: Recall.Request(query="tea", k=size)),
    ],
)
def test_memorys_services(memory, limit, build):
    memory.record("", "Tea time.")
    with pytest.raises(Refusal, match=f"the limit is {limit:,}"):
        serve(memory, build(limit + 1))
    assert any(serve(memory, build(limit)).values())


def test_of_an_endless_turn_the_start_is_read_and_all_stays_searchable(memory):
    memory.record("", " ".join(f"I like thing{n}." for n in range(200)))
    memory.hurry("")
    case = Errands(memory).next()
    assert "thing0." in (shown := case.question.messages[-1]["content"]) and len(shown) < MAX_READ + 50
    assert memory.search("", "thing199", kind="turn")


def test_a_list_is_refused_whole_for_its_lines(memory, monkeypatch):
    assert len(lines.parse("\n".join(f"Owns item{n}" for n in range(lines.MAX_LINES)))) == lines.MAX_LINES
    monkeypatch.setattr(lines, "MAX_LINES", 3)
    with pytest.raises(Refusal, match="the limit is 3"):
        editing.edit(memory.writable(""), "user", "a\nb\nc\nd")
    assert not memory.writable("").knowledge.facts


def test_a_robot_at_its_quota_can_make_room(memory):
    memory.settings.values[settings.GUEST_MEGABYTES.name] = 1
    token, kept = tokens.grant("rover"), []
    with pytest.raises(Refusal, match=r"limit of 1 MB.*guest_max_megabytes") as refused:
        for _ in range(40):
            kept.append(serve(memory, Record.Request(token=token, text="Tea " + "…" * 15_000), robot=True)["id"])
    assert refused.value.code is Code.DENIED and len(kept) > 15
    with pytest.raises(Refusal, match="limit of 1 MB"):
        serve(memory, Remember.Request(token=token, text="I like tea."), robot=True)
    assert serve(memory, Recall.Request(token=token, query="tea"), robot=True)["hits"]
    for key in kept[:3]:
        serve(memory, Forget.Request(token=token, id=key), robot=True)
    assert serve(memory, Remember.Request(token=token, text="I like tea."), robot=True)["ids"]


GATE = """
import pathlib, time
from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.tools import Outcome, Tool

OPEN = pathlib.Path(__file__).with_name("open")

def wait(call):
    while not OPEN.exists():
        time.sleep(0.02)
    return call.receipt(Outcome.SUCCEEDED, "Through.")

def make():
    node = JackyNode("gate")
    offer_tools(node, lambda: [Tool(name="wait")], wait)
    return node

run(make)
"""


def test_a_provider_outlives_bad_json_and_a_flood(graph, tmp_path):
    (tmp_path / "gate.py").write_text(GATE)
    graph.start("gate", tmp_path / "gate.py")
    graph.ready()
    for arguments, cause in [
        ("[" * 50_000, "recursion limit"),
        ('{"a": "\\ud83d"}', "hex escape"),
        ("{}".ljust(provider.MAX_ARGUMENT_CHARACTERS + 1), "longer than 100,000"),
    ]:
        assert cause in graph.call(CallTool, "gate/call_tool", tool="wait", arguments=arguments).receipt.summary

    client = graph.node.create_client(CallTool, "gate/call_tool", qos_profile=qos.STREAM)
    assert client.wait_for_service(60)
    request = CallTool.Request(tool="wait", arguments="{}".ljust(provider.MAX_ARGUMENT_CHARACTERS))
    waiting = [client.call_async(CallTool.Request(tool="wait")) for _ in range(provider.MAX_WAITING + 1)]
    try:
        (refused,) = until(lambda: [call for call in waiting if call.done()])
    finally:
        (tmp_path / "open").touch()
    assert "Too many calls" in refused.result().receipt.summary
    assert [calls.outcome(call, 60).receipt.outcome for call in waiting].count("succeeded") == provider.MAX_WAITING
    assert calls.call(client, request, 60).receipt.outcome == "succeeded"
