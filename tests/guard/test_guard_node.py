from jacky_msgs.msg import Draft, Receipt, Speech, Verdict
from jacky_msgs.srv import CheckClaims
from live_graph import until

OPENED = Receipt(tool="open_app", arguments='{"name": "firefox"}', outcome=Receipt.SUCCEEDED, changes_world=True)


def test_only_what_passes_becomes_speech(graph):
    graph.start("guard", "jacky_cortex.guard_node")
    graph.ready()
    speech, verdicts = graph.listen(Speech, "speech"), graph.listen(Verdict, "verdicts")
    drafts = graph.publisher(Draft, "draft")
    turn = {"turn_id": "t1", "workspace": "owner", "aloud": True, "request": "Open Firefox and Spotify."}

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
