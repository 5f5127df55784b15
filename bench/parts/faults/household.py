"""The turns of `faults.py` that need more than a keyboard: a voice at the sound card, the page, another robot."""

import contextlib
import itertools
import json
import re
import time

import httpx2
from jacky_msgs.msg import Floor, Played, Transcript
from jacky_msgs.srv import Record
from websockets.sync.client import connect

from jacky_common.ros import calls
from jacky_common.settings import Settings
from jacky_voice import choices, pcm, settings

from harness import launch_scenarios
from harness.live_graph import until
from harness.room import spoken
from harness.strikes import Trial

LOUD = 0.01
GREETING = re.compile("hello|how are you", re.IGNORECASE)
"""Either half will do: Whisper sometimes mishears the synthetic voice, and Jacky answers all the same."""
HEARING_SECONDS = 3.0
"""A user who gets no sign of having been heard says it again after this long."""


def user_voice():
    speaker = Settings("speaker", settings.SPEAKER, {"voice": "piper", "language": "en", "profile": "cpu"})
    return choices.loaded(choices.voice(speaker), speaker)


class HouseholdTrial(Trial):
    def __init__(self, jacky, card, mouth):
        super().__init__(jacky)
        self._card, self._mouth = card, mouth
        self._voice = user_voice()
        self._hello = spoken(self._voice, "Hello, how are you?", pcm.MIC_RATE)
        for topic, kind in (("audio/floor", Floor), ("audio/played", Played), ("transcript", Transcript)):
            self.logs[topic] = self.probe.listen(kind, topic)
        self._token = jacky.curate("grant", robot="rover")["token"]
        self._fleet = self.probe.node.create_client(Record, "fleet/record")
        self._reports = itertools.count()
        self._recorded = []
        self.proofs |= dict.fromkeys(("audio", "listener", "speaker"), self._talks) | {"gateway": self._records}
        self.proofs["page"] = self._chats
        self._link = json.loads(launch_scenarios.jacky("page", "--json").stdout)["link"]  # as an open tab keeps it
        self._live = f"{self._link.replace('http', 'ws', 1)}api/live"
        self.probe.set("bodies", greet=False)

    def moments(self):
        return super().moments() | {
            "voice heard": lambda: any(floor.state != Floor.FREE for floor in self.new("audio/floor")),
            "transcript": lambda: self.new("transcript"),
            "playing": lambda: any(played.samples and not played.last for played in self.new("audio/played")),
        }

    def strike(self, node, strike):
        if strike.turn == "spoken":  # then it is the voice that comes back, and goes on as if the turn were still open
            self.proofs.setdefault(node, self._talks)
        seconds = super().strike(node, strike)
        if node == "cortex":
            self.proofs.pop(node, None)
        self.probe.ask("Hello.", silent=True)  # behind what is still being said
        return seconds

    def spoken(self):
        self._mouth.submit(self._card.say, spoken(self._voice, self.timer_request(), pcm.MIC_RATE))

    def page(self):
        self._mouth.submit(self._post, self.timer_request())

    def robot(self):
        self._record()
        self.timer()

    def audit(self, node):
        stored = self.stored_turns()
        confirmed = [text for text, answer in self._recorded if answer.done() and answer.result().id]
        self.faults += [("lost", f"the robot's {text!r}") for text in confirmed if not stored[text]]
        self.faults += [("twice", f"the robot's {text!r}") for text, _ in self._recorded if stored[text] > 1]
        self.checked["robot's turns"] += len(confirmed)
        self._recorded = []
        super().audit(node)

    def _talks(self):
        """The time of the first sound of an answer to a spoken greeting, if the sound card has it."""
        transcripts, turns = len(self.logs["transcript"]), len(self.logs["turns"])
        self._mouth.submit(self._card.say, self._hello).result()

        def answer():
            greetings = (turn for turn in self.logs["turns"][turns:] if GREETING.search(turn.request))
            return next((turn for turn in greetings if turn.transcript_id), None)

        with contextlib.suppress(AssertionError):
            until(lambda: self.logs["transcript"][transcripts:], HEARING_SECONDS)
            for mark in until(answer, 15).timeline:
                if mark.name == "first_audio" and (loud := self._card.loudspeaker.loud(mark.time, time.time(), LOUD)):
                    return loud[0]
        print("  no answer to the greeting:", [(t.request, t.said) for t in self.logs["turns"][turns:]], flush=True)
        return None

    def _has_rung(self):
        """On the sound card."""
        rings = [turn for turn in self.new("turns") if turn.source == "timer"]
        began = [mark.time for turn in rings for mark in turn.timeline if mark.name == "first_audio"]
        return super()._has_rung() and any(self._card.loudspeaker.loud(when, when + 1, LOUD) for when in began)

    def health_on_the_page(self):
        with contextlib.suppress(OSError), connect(self._live, proxy=None) as socket:
            news = (json.loads(socket.recv(15)) for _ in itertools.count())
            return next(each["nodes"] for each in news if each["type"] == "health")
        return {}

    def _post(self, text):
        httpx2.post(f"{self._link}api/ask", json={"text": text}, trust_env=False).raise_for_status()

    def _chats(self):
        """The time at which the page began to show its answer."""
        request = self.timer_request()
        with contextlib.suppress(OSError, httpx2.HTTPError), connect(self._live, proxy=None) as socket:
            self._post(request)
            while True:
                news = json.loads(socket.recv(15))
                for exchange in news.get("exchanges", [news.get("exchange")]):
                    if exchange and exchange["request"] == request and "I set" in exchange["said"]:
                        return time.time()
        time.sleep(0.5)
        return None

    def _record(self):
        text = f"Report {next(self._reports)}: the hall is clear."
        self._recorded.append((text, self._fleet.call_async(Record.Request(token=self._token, text=text))))
        return self._recorded[-1][1]

    def _records(self):
        with contextlib.suppress(TimeoutError):
            return calls.outcome(self._record(), 1).id and time.time()
        return None
