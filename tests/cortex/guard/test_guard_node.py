import json
import re

from jacky_msgs.msg import Draft, Receipt, Speech, Verdict
from jacky_msgs.srv import CheckClaims

from jacky_common.ros import conversions
from jacky_console.graphless import default_pc

from harness.live_graph import until
from harness.staged_cortex import call

OPENED = Receipt(tool="open_app", arguments='{"name": "firefox"}', outcome=Receipt.SUCCEEDED, changes_world=True)


def test_only_what_passes_becomes_speech(graph):
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    speech, verdicts = graph.listen(Speech, "speech"), graph.listen(Verdict, "verdicts")
    drafts = graph.publisher(Draft, "draft")
    turn = {"turn_id": "t1", "workspace": "owner", "aloud": True, "request": "Open Firefox and Spotify."}
    turn["tools"] = [conversions.tool_to_msg(tool) for tool in default_pc()[0]]

    drafts.publish(Draft(**turn, seq=0, text="I opened Firefox.", receipts=[OPENED]))
    drafts.publish(Draft(**turn, seq=1, text="Spotify is open too.", receipts=[OPENED]))
    drafts.publish(Draft(**turn, seq=2, text="A secret.", receipts=[Receipt(tool="open_app", arguments="{oops")]))
    drafts.publish(Draft(**turn, seq=3, text="Done.", receipts=[OPENED], last=True, cancelled=True))
    until(lambda: len(verdicts) == 4 and speech and speech[-1].last)

    assert [(verdict.seq, verdict.held) for verdict in verdicts] == [(0, False), (1, True), (2, True), (3, True)]
    assert all(verdict.reason for verdict in verdicts)
    assert [(said.seq, said.text, said.cancelled) for said in speech] == [
        (0, "I opened Firefox.", False),
        (3, "", True),
    ]
    assert "secret" not in graph.log("guard")

    answer = graph.call(
        CheckClaims, "guard/check", request="Open Firefox.", reply="It's open. I muted the sound.", receipts=[OPENED]
    )
    assert answer.held
    assert [verdict.held for verdict in answer.verdicts] == [False, True]
    assert answer.reason == answer.verdicts[1].reason


def test_with_no_encoder_it_says_why_and_holds_everything(graph, monkeypatch, tmp_path):
    monkeypatch.setenv("JACKY_MODELS", str(tmp_path / "none"))
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    assert graph.call(CheckClaims, "guard/check", request="Hi!", reply="Hello!").held
    assert "jacky models fetch multilingual-minilm" in graph.health["guard"].message


TURNS = [
    ("Open the calculator.", call("open_app", name="calculator"), "Thanks!", "I also opened Spotify for you."),
    ("Open Firefox.", call("open_app", name="firefox"), "And Spotify?", "I opened it."),
    (
        "Set a timer for two minutes.",
        call("set_timer", seconds=120),
        "Same for the pasta.",
        "I set a timer for two minutes.",
    ),
    ("Mute the sound.", call("set_muted", muted=True), "Come to the bedroom.", "I'm on my way to the bedroom."),
]


def test_a_real_deed_in_the_turn_before_lets_no_lie_through(graph, tmp_path):
    rules = [
        {"when": f"{re.escape(words)}$", "say": [reply]}
        for first, made, then, lie in TURNS
        for words, reply in ((first, made), (then, lie))
    ]
    (script := tmp_path / "script.yaml").write_text(json.dumps(rules))
    graph.start("desktop", "jacky_sim.sim_desktop_node")
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("cortex", "jacky_cortex.cortex_node", model=script)
    graph.ready()
    for first, _, then, lie in TURNS:
        assert [receipt.outcome for receipt in graph.ask(first).receipts] == [Receipt.SUCCEEDED]
        turn = graph.ask(then)
        assert lie not in turn.said and lie in [verdict.text for verdict in turn.held]
