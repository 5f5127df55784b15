"""The listener node: microphone frames become transcripts, and a voice pauses the audio node."""

import contextlib
import threading
import time
import uuid
from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from jacky_msgs import msg
from jacky_msgs.srv import Hear
from rclpy.event_handler import PublisherEventCallbacks, SubscriptionEventCallbacks
from std_msgs.msg import Bool, String

from jacky_common import models
from jacky_common.files import paths
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.ros import peers, qos
from jacky_common.settings import LANGUAGE
from jacky_voice import choices, heap, pcm, recordings, settings
from jacky_voice.floor import Floor
from jacky_voice.language import language
from jacky_voice.listening.name import Name
from jacky_voice.listening.turn_taking import Kind, Reading, Rules, TurnTaking
from jacky_voice.listening.voice_activity import VoiceActivity, speech_in
from jacky_voice.loading import Loading
from jacky_voice.profiles.voices_link import VoicesLink
from jacky_voice.profiles.who import Who

if TYPE_CHECKING:  # Whisper is imported only once there is something to hear
    from jacky_voice.listening.ears import Ears

DEAF_SECONDS = 1.0
"""Without a frame, after which the microphone counts as closed."""
COMPLAINT_SECONDS = 30.0
WATCH_SECONDS = 0.5
MAX_FRAMES = 80
"""In `WATCH_SECONDS`: five times real time, which leaves room for what a short outage held back."""
LONGEST_HINT = 200  # characters
NAME_NOTICE = (
    'To speak to Jacky, say its name first; follow-ups and "Stop" need none. '
    "`jacky settings needs_name false` makes it answer every voice in the room."
)


class ListenerNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("listener", settings.LISTENER)
        # The executor would poll each QoS event handler at every frame. The other ends still warn of a mismatch.
        lean = PublisherEventCallbacks(use_default_callbacks=False)
        self._transcripts = self.create_publisher(msg.Transcript, "transcript", qos.STREAM, event_callbacks=lean)
        self._floors = self.create_publisher(msg.Floor, "audio/floor", qos.STREAM, event_callbacks=lean)
        self._halts = self.create_publisher(Bool, "halt", qos.STREAM, event_callbacks=lean)
        self._name = "Jacky"
        """Until the cortex tells its own."""
        self._wanted = False
        """Whether there has ever been anything to hear. Until then the models are only checked, not loaded."""
        self._known = ""
        """The names that memory knows."""
        self._is_remote = False
        """Whoever has pressed a button to speak need not say the name too."""
        self._voices = VoicesLink(self)
        self._ears = Loading(self, self._load, self.fail)
        self._activity = VoiceActivity()
        self._turns = TurnTaking(self._rules(), self)
        self._lock = threading.Lock()
        self._reader = WorkerThread("read")
        self._heard_at = self._dropped_at = 0.0
        self._frames = self._recordings = 0
        self._cortices: peers.Peers = frozenset()
        subscribe = partial(
            self.create_subscription, event_callbacks=SubscriptionEventCallbacks(use_default_callbacks=False)
        )
        subscribe(msg.Mic, "audio/mic", self._on_frame, qos.SENSOR)
        subscribe(msg.Speech, "speech", self._on_speech, qos.STREAM)
        subscribe(msg.Turn, "turns", self._on_turn, qos.STREAM)
        subscribe(msg.Event, "events", self._on_event, qos.STREAM)
        subscribe(Bool, "audio/is_remote", self._on_remote, qos.STATE)
        subscribe(String, "name", self._on_name, qos.STATE)
        subscribe(String, "memory/names", self._on_known, qos.STATE)
        self.create_service(Hear, "~/hear", self._on_hear, callback_group=self.concurrent)
        self.create_timer(WATCH_SECONDS, self._watch)
        self._tell_of_name_once()

    def on_setting(self, name: str) -> None:
        with self._lock:
            self._turns.rules = self._rules()
        if name == settings.NEEDS_NAME.name:
            self.recover("name")
        if name in (LANGUAGE.name, settings.WHISPER.name, settings.THREADS.name):
            self._ears.again()

    def close(self) -> None:
        self._reader.shutdown(cancel_futures=True)
        self._voices.close()
        self._ears.close()

    def floor(self, floor: Floor) -> None:
        self._floors.publish(msg.Floor(state=int(floor)))

    def halt(self, *, sound_too: bool) -> None:
        self._halts.publish(Bool(data=sound_too))

    def transcript(self, utterance_id: str, kind: Kind, text: str, marks: Mapping[str, float], who: Who) -> None:
        self.recover("name")
        timeline = [msg.Mark(name=name, time=when) for name, when in marks.items()]
        self._transcripts.publish(
            msg.Transcript(
                id=utterance_id, kind=int(kind), text=text, timeline=timeline, speaker=who.name, workspace=who.workspace
            )
        )

    def read(self, reading: Reading) -> None:
        self._reader.submit(self._read, reading)

    def _rules(self) -> Rules:
        chosen = self.settings
        return Rules(
            language=language(chosen[LANGUAGE]),
            shortest_pause=chosen[settings.SHORTEST_PAUSE],
            silence_ceiling=chosen[settings.SILENCE_CEILING],
            name=Name(self._name, chosen[LANGUAGE], also=chosen[settings.WAKE_NAME]),
            needs_name=chosen[settings.NEEDS_NAME] and not self._is_remote,
        )

    def _tell_of_name_once(self) -> None:
        told = paths.home() / ".told_of_name"
        with contextlib.suppress(OSError):  # then it is told again
            if self.settings[settings.NEEDS_NAME] and not told.exists():
                self.warn("name", NAME_NOTICE)
                paths.write_private(told, "")

    def _load(self) -> "Ears | None":
        if self._wanted or choices.on_gpu(self.settings):
            from jacky_voice.listening.ears import Ears  # noqa: PLC0415  (slow to load)

            ears: Ears = Ears(self.settings, self._voices.who)
            return ears
        for name in (choices.whisper(self.settings), choices.SMART_TURN):
            models.locate(name)
        return None

    def _want_ears(self) -> None:
        if not self._wanted:
            self._wanted = True
            if not choices.on_gpu(self.settings):
                self._ears.again()

    def _warm_up(self) -> None:
        if ears := self._ears.loaded():
            ears.warm_up()

    def _read(self, reading: Reading) -> None:
        try:
            if ears := self._ears.loaded():
                ears.read(reading, self._reconsider, self._known)
                self.recover("hearing")
        except RuntimeError as error:
            self.fail("hearing", f"Whisper failed: {' '.join(str(error).split())[:200]}")
        finally:
            reading.text = reading.text or ""  # or Jacky would stay paused

    def _reconsider(self) -> None:
        with self._lock:
            self._turns.reconsider(time.time())

    def _on_frame(self, mic: msg.Mic) -> None:
        self._frames += 1
        if len(mic.samples) != pcm.FRAME or self._frames > MAX_FRAMES:
            self._dropped_at = time.monotonic()
            limits = f"{pcm.FRAME} samples each, and come no faster than {MAX_FRAMES / WATCH_SECONDS:g} a second"
            self.warn("frames", f"Some frames on audio/mic were dropped: they must have {limits}.")
        elif not self._ears.fault:
            if not self._heard_at:
                self._want_ears()
                self._reader.submit(self._warm_up)
            self._heard_at = time.monotonic()
            frame = pcm.Frame(pcm.from_wire(mic.samples), mic.time, mic.echo, mic.replying)
            speech = self._activity(frame.samples)
            with self._lock:
                if self._voices.takes(frame.samples, speech):
                    self._turns.deafen(frame.time)
                else:
                    self._turns.hear(frame, speech)

    def _watch(self) -> None:
        cortices = peers.publishers(self, "turns")
        with self._lock:
            if time.monotonic() - self._heard_at > DEAF_SECONDS:
                self._turns.deafen(time.time())
            if cortices - self._cortices:
                self._turns.lose_cortex(time.time())
        self._cortices, self._frames = cortices, 0
        if time.monotonic() - self._dropped_at > COMPLAINT_SECONDS:
            self.recover("frames")

    def _on_speech(self, speech: msg.Speech) -> None:
        if speech.aloud and speech.text:
            self._turns.attention.asked = speech.text.rstrip().endswith("?")

    def _on_turn(self, turn: msg.Turn) -> None:
        with self._lock:
            self._turns.answered(turn.transcript_id)
            if turn.transcript_id:  # with no loudspeaker, this is when the reply is over
                self._turns.attention.goes_on(time.time())
            elif turn.direct and turn.workspace == paths.OWNER:
                self._turns.attention.addressed()

    def _on_event(self, event: msg.Event) -> None:
        with self._lock:
            self._turns.attention.announces(time.time(), awaits_answer=event.source == "alarm")

    def _on_name(self, name: String) -> None:
        with self._lock:
            self._name = name.data.strip() or self._name
            self._turns.rules = self._rules()

    def _on_remote(self, is_remote: Bool) -> None:
        with self._lock:
            self._is_remote = is_remote.data
            self._turns.rules = self._rules()

    def _on_known(self, names: String) -> None:
        self._known = names.data[:LONGEST_HINT]

    async def _on_hear(self, request: Hear.Request, _: Hear.Response) -> Hear.Response:
        if refusal := recordings.past_a_limit(request, self._recordings):
            return refusal
        self._want_ears()
        self._recordings += 1
        try:
            return await self.offload(self._reader, self._hear, pcm.from_wire(request.samples))
        finally:
            self._recordings -= 1

    def _hear(self, recording: pcm.Samples) -> Hear.Response:
        if not (ears := self._ears.loaded()):
            return recordings.refused(Hear.Response.UNAVAILABLE, self._ears.fault)
        marks = dict.fromkeys(("end_of_speech", "end_of_turn"), time.time())
        if not (text := ears.transcribe_recording(recording, self._known)):
            return recordings.refused(Hear.Response.NO_WORDS, "No words were heard in the recording.")
        utterance_id, who = uuid.uuid4().hex, self._voices.who(speech_in(recording))
        with self._lock:
            text = self._turns.rules.name.address(text, needed=False).text
            self._turns.attention.addressed()
        self.transcript(utterance_id, Kind.FINAL, text, marks | {"transcript": time.time()}, who)
        return Hear.Response(turn=msg.Turn(transcript_id=utterance_id))


def main() -> None:
    heap.share_among_threads()
    run(ListenerNode)


if __name__ == "__main__":
    main()
