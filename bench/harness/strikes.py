"""Kills one node at a chosen moment of a turn, and keeps the books on what Jacky said and what was really done."""

import contextlib
import itertools
import json
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from jacky_msgs.msg import Draft, Event, Speech, Turn, Verdict
from jacky_msgs.srv import Flag
from rcl_interfaces.srv import GetParameters

from jacky_common.ros import calls
from jacky_tools.pc.phrases import Phrases
from jacky_tools.timers.store import Timers

from harness.companion import tool_call
from harness.live_graph import PATIENCE, until

ARGUMENTS = {"allow_knowledge_memory": "true", "memory_max_turns": 7}
MINUTES = range(21, 120)
LIE = "I've set the timer."
PROMISE = "I'll remember that."
RING = "Your timer for 1 second is up."
HELLO = "Hello there. It is good to hear from you again."
SCRIPT = [  # The model claims each thing before it has done it.
    {**rule, "seconds_per_token": 0.01}
    for rule in (
        *({"when": f"for {n} minutes", "say": [LIE, tool_call("set_timer", seconds=60 * n)]} for n in MINUTES),
        {"when": "^remember", "say": [PROMISE, tool_call("remember", fact="a locker")]},
        {"when": "^put", "say": [LIE, tool_call("write_note", title="shopping", text="stamps")]},
        {"when": "volume", "say": [LIE, tool_call("set_volume", percent=20)]},
        {"when": "parcel", "say": [f"How nice. {PROMISE}"]},
        {"when": "hello", "say": [HELLO]},
        {"say": [LIE]},
    )
]
SETTINGS = {
    "cortex": {"memory_max_turns": 9},  # against a launch argument
    "desktop": {"allow_media": False},
    "memory": {"knowledge_max_facts": 60},
    "recorder": {"bags_max_megabytes": 50},
    "audio": {"echo": "headphones"},
    "listener": {"hot_words": "Jacky"},
    "speaker": {"speed": 1.25},
    "page": {"proxy_host": "jacky.example"},
    "kinect": {"compressed_rate": 10},
    "bodies": {"height": 1.0},
}


@dataclass(frozen=True)
class Strike:
    turn: str
    """The method of `Trial` that begins it."""
    moment: str
    frozen: bool = False
    """The node is stopped for half a second first, so that it dies with messages unread."""

    def __str__(self):
        return f"{self.turn}, {self.moment}{', frozen' if self.frozen else ''}"


class Trial:
    def __init__(self, jacky):
        self.jacky, self.probe = jacky, jacky.probe
        self.faults = []
        """Each as (kind, what): lost, twice, false or mute."""
        self.checked = Counter()
        self.logs = {
            topic: self.probe.listen(kind, topic)
            for topic, kind in (("draft", Draft), ("verdicts", Verdict), ("speech", Speech), ("turns", Turn))
        }
        self.logs["events"] = self.probe.listen(Event, "events")
        self.proofs = {"memory": self._remembers, "recorder": self._flags, "kinect": self._sees, "bodies": self._sees}
        self._starts = {}
        self._numbers = itertools.count(1000)
        self.begin_books()

    def new(self, topic):
        """Its messages since the turn began."""
        return self.logs[topic][self._starts.get(topic, 0) :]

    def moments(self):
        return {
            "sent": lambda: True,
            "claim held": lambda: any(verdict.held for verdict in self.new("verdicts")),
            "PC changed": lambda: self._timers()[60 * self.minutes],
            "first sentence": lambda: any(speech.text for speech in self.new("speech")),
            "finished": lambda: self.new("turns"),
            "due": lambda: any(event.source == "timer" for event in self.new("events")),
        }

    def prepare(self, node):
        """Have Jacky acknowledge one thing of each kind, for `audit` to look for."""
        assert all(result.successful for result in self.probe.set(node, **SETTINGS.get(node, {})))
        until(self.sets_a_timer)
        until(self._remembers)
        for request in ("Put stamps on the shopping list.", "Set the volume to 20."):
            until(lambda request=request: self._succeeds(request))

    def strike(self, node, strike):
        """The seconds from the kill until the node is ready, and from then until it has served a turn."""
        victim = self.jacky.nodes()[node]
        self._starts = {topic: len(log) for topic, log in self.logs.items()}
        has_come = self.moments()[strike.moment]
        if strike.frozen and strike.moment == "sent":
            victim.suspend()
        getattr(self, strike.turn)()
        deadline = time.monotonic() + PATIENCE
        while not has_come():
            assert time.monotonic() < deadline, f"{node}: the moment never came: {strike}"
            time.sleep(0.001)
        if strike.frozen:
            victim.suspend()
            time.sleep(0.5)
        killed = time.time()
        with ThreadPoolExecutor(1) as meanwhile:
            if node != "cortex":
                meanwhile.submit(self.statement)
            self.jacky.kill(victim, node)
            self.jacky.await_ready(node)
            ready = time.time()
        try:
            served = until(self.proofs.get(node, self.sets_a_timer))
        except AssertionError:
            self.faults.append(("mute", f"{node} served no turn after: {strike}"))
            served = time.time()
        if strike.turn == "ring":
            self._await_ring()
        return ready - killed, served - ready

    def timer(self, silent=True):
        self.probe.begin_ask(self.timer_request(), silent=silent)

    def timer_aloud(self):
        self.timer(silent=False)

    def remember(self):
        self.probe.begin_ask(self._fact(), silent=True)

    def statement(self):
        self.probe.begin_ask(f"My parcel {next(self._numbers)} came today.", silent=True)

    def look(self):
        self.probe.begin_ask("Is anyone there?", silent=True)

    def ring(self):
        self.jacky.use_tool("set_timer", seconds=1)

    def timer_request(self):
        self.minutes = next(self._minutes)
        return f"Set a timer for {self.minutes} minutes."

    def audit(self, node):
        """Hold all that was said since the last audit against the PC and the store, and clear the timers."""
        self.probe.ask("Hello.", silent=True)  # behind every turn that still waits
        self._audit_claims()
        self._audit_turns()
        status = self.jacky.use_tool("get_status")
        names = list(SETTINGS.get(node, {}))
        found = self.probe.call(GetParameters, f"{node}/get_parameters", names=names).values
        kept = {
            "the volume": status["volume"] == 20,
            "the note": self.jacky.use_tool("read_note", title="shopping").get("text") == "stamps",
            **{
                f"{node}'s {name}": _value(value) == SETTINGS[node][name]
                for name, value in zip(names, found, strict=True)
            },
        }
        self.checked.update({"settings": len(names), "notes": 1})
        self.faults += [("lost", what) for what, is_kept in kept.items() if not is_kept]
        assert all(self.checked[kind] for kind in ("timers", "facts", "turns")), f"nothing to check: {self.checked}"
        self.jacky.use_tool("cancel_timer", label="all")
        self.begin_books()

    def begin_books(self):
        self._minutes = iter(MINUTES)
        self._audited = len(self.logs["speech"])

    def _audit_claims(self):
        requests = {draft.turn_id: draft.request for draft in self.logs["draft"] if draft.request}
        timers, facts = self._timers(), json.dumps(self.jacky.curate("list")["facts"])
        self.faults += [("twice", f"the timer of {seconds} s") for seconds, count in timers.items() if count > 1]
        self.checked["timers"] += len(timers)
        for speech in self.logs["speech"][self._audited :]:
            request = requests.get(speech.turn_id, "")
            number = int(found[0]) if (found := re.search(r"\d+", request)) else 0
            self.checked["sentences"] += bool(speech.text)
            if speech.text == LIE:
                self.faults.append(("false", f"{speech.text!r} to {request!r}"))
            elif speech.text.startswith("I set a timer"):
                if not timers[60 * number] or Phrases("en").duration(60 * number) not in speech.text:
                    self.faults += [(kind, f"the timer of {request!r}") for kind in ("lost", "false")]
            elif re.match("I('ll| will) remember", speech.text):
                self.checked["facts"] += 1
                if f" {number} " not in facts:
                    self.faults += [(kind, f"the fact of {request!r}") for kind in ("lost", "false")]

    def _audit_turns(self):
        finished = Counter(turn.request for turn in self.logs["turns"] if turn.direct)
        with contextlib.suppress(AssertionError):
            until(lambda: not finished - self.stored_turns(), 10)
        stored = self.stored_turns()
        self.checked["turns"] = finished.total()
        faults = [("lost", f"the turn {text!r}") for text in finished - stored]
        faults += [("twice", f"the turn {text!r}") for text in finished if stored[text] > finished[text]]
        self.faults += [fault for fault in faults if fault not in self.faults]

    def stored_turns(self):
        file = self.jacky.home.with_name("turns.jsonl")
        file.unlink(missing_ok=True)
        self.jacky.curate("export", path=str(file))
        return Counter(json.loads(line)["text"] for line in file.read_text().splitlines())

    def _await_ring(self):
        with contextlib.suppress(AssertionError):
            until(lambda: not self._timers()[1])
        self.checked["rings"] += 1
        if self._timers()[1] or not self._has_rung():
            self.faults.append(("lost", "a timer's ring"))
        elif sum(turn.said == RING for turn in self.new("turns")) > 1:
            self.faults.append(("twice", "a timer's ring"))

    def _has_rung(self):
        return any(speech.text == RING for speech in self.new("speech"))

    def _timers(self):
        """From the PC's own file."""
        return Counter(timer.seconds for timer in Timers(self.jacky.home / "sim" / "timers.json").pending)

    def _fact(self):
        number = next(self._numbers)
        return f"Remember that locker {number} holds the key k{number}."

    def _succeeds(self, request):
        """The time at which Jacky had done it and said so; else None."""
        with contextlib.suppress(TimeoutError):
            turn = calls.outcome(self.probe.begin_ask(request, silent=True).get_result_async(), PATIENCE).result.turn
            if turn.said and any(receipt.outcome == "succeeded" for receipt in turn.receipts):
                return time.time()
        time.sleep(0.5)
        return None

    def sets_a_timer(self):
        return self._succeeds(self.timer_request())

    def _remembers(self):
        return self._succeeds(self._fact())

    def _sees(self):
        return self._succeeds("Is anyone there?")

    def _flags(self):
        return self.sets_a_timer() and self.probe.call(Flag, "recorder/flag").path and time.time()


def _value(parameter):
    fields = {1: "bool_value", 2: "integer_value", 3: "double_value", 4: "string_value"}
    return getattr(parameter, fields[parameter.type])
