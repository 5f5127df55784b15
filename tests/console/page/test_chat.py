from itertools import permutations

import pytest
from diagnostic_msgs.msg import DiagnosticArray, DiagnosticStatus, KeyValue
from jacky_msgs.msg import Mark, Receipt, Speech, Transcript, Turn, Verdict

from jacky_common.lifecycle.health import SILENT_SECONDS
from jacky_console.graph import node_states
from jacky_console.page.chat import KEPT_EXCHANGES, Chat
from jacky_console.page.roll_call import RollCall

HELD = Verdict(turn_id="t", text="I did it.", held=True, reason="no call")


def turn(turn_id="t", **fields):
    return Turn(turn_id=turn_id, timeline=[Mark(name="start", time=5.0)], **{"direct": True, **fields})


class Viewer:
    """Keeps what a browser would, from the news alone."""

    def __init__(self):
        self.epoch, self.shown = 0, {}
        self.chat = Chat(lambda: self.epoch, self._take)

    def _take(self, news):
        if news["type"] == "chat":
            self.shown = {}
        self.shown |= {exchange["key"]: exchange for exchange in news.get("exchanges", [news.get("exchange")])}

    def lines(self):
        assert list(self.shown.values()) == self.chat.whole()["exchanges"]
        return [(exchange["request"], exchange["said"]) for exchange in self.shown.values()]


@pytest.fixture
def viewer():
    return Viewer()


def test_a_typed_turn_is_one_exchange_in_whatever_order_its_news_comes():
    finished = turn(request="Hi", said="Hello.", held=[HELD])
    steps = (
        lambda chat, key: chat.progress(key, "t", []),
        lambda chat, key: chat.sentence(Speech(turn_id="t", text="Hello.")),
        lambda chat, key: chat.verdict(HELD),
        lambda chat, key: chat.finish(finished),
        lambda chat, key: chat.finish(finished, key),
    )
    for order in permutations(steps):
        viewer = Viewer()
        key = viewer.chat.typed("Hi")
        for step in order:
            step(viewer.chat, key)
        assert viewer.lines() == [("Hi", "Hello.")]
        assert viewer.shown[key]["done"] and viewer.shown[key]["held"] == [{"text": "I did it.", "reason": "no call"}]


def test_a_spoken_turn_that_was_reopened_shows_once_with_all_its_words(viewer):
    chat = viewer.chat
    chat.heard(Transcript(id="u", text="Set a timer"))
    chat.heard(Transcript(id="u", text="Set a timer for two minutes"))
    chat.finish(turn("a", transcript_id="u", request="Set a timer", interrupted=True))
    chat.sentence(Speech(turn_id="b", text="Set."))
    chat.finish(turn("b", transcript_id="u", request="Set a timer for two minutes", said="Set."))
    assert viewer.lines() == [("Set a timer for two minutes", "Set.")]


def test_only_what_passed_the_guard_is_shown_as_said_and_no_photograph_is_kept(viewer):
    look = Receipt(tool="look", arguments="not JSON", state='{"picture": "/9j/4AAQ"}')
    viewer.chat.finish(turn(direct=False, request="I did it.", held=[HELD], model_output=["raw"], receipts=[look]))
    assert viewer.lines() == [("", "")] and "/9j/" not in str(viewer.shown) and "raw" not in str(viewer.shown)


def test_forgetting_empties_the_chat_and_late_news_does_not_fill_it_again(viewer):
    chat = viewer.chat
    chat.finish(old := turn("old", request="Bob lives in Hamburg"))
    exchange = chat.find("old")
    chat.progress(key := chat.typed("Forget Bob"), "t", [])
    viewer.epoch = 1
    chat.sentence(Speech(turn_id="t", text="Bob is forgotten."))
    chat.changed(exchange)
    chat.finish(turn(request="Forget Bob"), key)
    chat.finish(old)
    chat.sentence(Speech(turn_id="unseen", text="Bob again."))
    chat.finish(turn("unseen", said="Bob again."))
    assert viewer.lines() == []
    chat.finish(turn("new", request="Hi", epoch=1))
    chat.finish(Turn(turn_id="refused", direct=True, request="More", error_msg="Too many turns are waiting."))
    assert viewer.lines() == [("Hi", ""), ("More", "")]


def test_the_chat_keeps_only_its_newest_exchanges(viewer):
    for number in range(KEPT_EXCHANGES + 5):
        viewer.chat.typed(str(number))
    assert viewer.chat.whole()["exchanges"][0]["request"] == "5"


def test_a_node_is_down_once_it_is_gone_or_silent(domain):
    health = RollCall("/jacky")
    health.listen_from(100)
    for name, ready in (("/jacky/cortex", "false"), ("/jacky/memory", "true"), ("/other/kinect", "true")):
        status = DiagnosticStatus(name=name, values=[KeyValue(key="ready", value=ready)])
        health.hear(DiagnosticArray(status=[status]), 101)

    def states(discovered, now):
        found = node_states.states("/jacky", health.health(discovered, now), health.expected)
        return {name: node.state for name, node in found.items()}

    assert states({"cortex", "guard"}, 102) == {"cortex": "starting", "guard": "ready", "memory": "down"}
    assert set(states({"cortex", "guard", "memory"}, 101 + SILENT_SECONDS).values()) == {"down"}
