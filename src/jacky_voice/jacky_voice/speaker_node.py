"""The speaker node: `speech` becomes sound for the audio node, and `spoken` says which words were played."""

import threading
import time

from jacky_msgs.msg import Floor, Mark, Played, Sound, Speech, Spoken, Transcript, Turn
from std_msgs.msg import Bool

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.ros import qos
from jacky_common.settings import LANGUAGE
from jacky_voice import choices, heap, pcm, settings
from jacky_voice.audio.playback import Playback, Progress
from jacky_voice.loading import Loading
from jacky_voice.recordings import Recordings
from jacky_voice.speaking.narration import Account, Narration
from jacky_voice.speaking.voice import Voice

AUDIO_SECONDS = 3.0
"""How long a new speaker waits to hear whether there is a loudspeaker. Until then it is not ready."""


class SpeakerNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("speaker", settings.SPEAKER)
        self._audible = False
        self._wanted = False
        """Whether there has ever been anything to play on. Until then the voice is only checked, not loaded."""
        self._decided = threading.Event()
        self._floor = Floor.FREE
        self._newest = ("", -1)
        self._owed_aloud = ""
        """The utterance that is being answered, if there was a loudspeaker when it was made."""
        self._sounds = self.create_publisher(Sound, "audio/out", qos.STREAM)
        self._spoken = self.create_publisher(Spoken, "spoken", qos.STREAM)
        self._voice = Loading(self, self._load, self.fail if choices.on_gpu(self.settings) else self.warn)
        self._narration = Narration(self)
        self._recordings = Recordings(self, self._want_voice)
        self._counter = WorkerThread("count")
        self._file = Playback(self._count_later, time.time)
        """Takes the audio node's place for a reply that goes to a file alone."""
        self.create_subscription(Transcript, "transcript", self._on_transcript, qos.STREAM)
        self.create_subscription(Turn, "turns", self._on_turn, qos.STREAM)
        self.create_subscription(Bool, "audio/audible", self._on_audible, qos.STATE)
        self.create_subscription(Speech, "speech", self._on_speech, qos.STREAM)
        self.create_subscription(Played, "audio/played", self._on_played, qos.STREAM)
        self.create_subscription(Floor, "audio/floor", self._on_floor, qos.STREAM)
        self.create_timer(1.0, self._narration.give_up_on_stalls)
        self._worker = threading.Thread(target=self._narration.work, name="narration")
        self._worker.start()

    def on_setting(self, name: str) -> None:
        self.recover("synthesis")
        self._voice.again()

    def close(self) -> None:
        self._decided.set()
        self._narration.close()
        self._worker.join()
        self._recordings.close()
        self._counter.shutdown()
        self._voice.close()

    def voice(self) -> Voice | None:
        return self._voice.loaded() if self._has_loudspeaker() or self._recordings.keeping else None

    def sound(self, turn_id: str, samples: pcm.Samples, *, last: bool = False, cancelled: bool = False) -> None:
        self._recordings.keep(turn_id, samples)
        if self._has_loudspeaker() or not self._recordings.keeping:
            self._sounds.publish(Sound(turn_id=turn_id, samples=pcm.to_wire(samples), last=last, cancelled=cancelled))
        elif cancelled:
            self._file.cut(turn_id)
        else:
            self._file.add(turn_id, samples, last=last)
            self._file.drain()
            self._file.report_progress()

    def account(self, account: Account) -> None:
        spoken = Spoken(
            turn_id=account.turn_id,
            seq=account.seq,
            text=account.text,
            last=account.last,
            interrupted=account.interrupted,
            timeline=[Mark(name="first_audio", time=account.began)] if account.began else [],
        )
        self._spoken.publish(spoken)
        if account.began and account.seq == 0:
            self.recover("synthesis")

    def voice_failed(self, line: str) -> None:
        self.warn("synthesis", line)

    def _has_loudspeaker(self) -> bool:
        return self._audible and self._sounds.get_subscription_count() > 0

    def _count_later(self, progress: Progress) -> None:
        """The narration is in the middle of sending that sound."""
        self._counter.submit(self._on_played, progress)

    def _want_voice(self) -> None:
        if not self._wanted:
            self._wanted = True
            if self._decided.is_set():  # else the first load is still waiting for this
                self._voice.again()
            self._decided.set()

    def _load(self) -> Voice | None:
        self._decided.wait(AUDIO_SECONDS)
        self._decided.set()
        if (choice := choices.voice(self.settings)) is None:
            return None
        if self._wanted or choices.on_gpu(self.settings):
            voice: Voice = choices.loaded(choice, self.settings)
            return voice
        for file in choice.files:
            file.locate()
        return None

    def _on_audible(self, message: Bool) -> None:
        self._audible = message.data
        if self._audible:
            self._want_voice()
        self._decided.set()

    def _on_transcript(self, transcript: Transcript) -> None:
        if transcript.kind == Transcript.FINAL:
            self._owed_aloud = transcript.id if self._has_loudspeaker() else ""

    def _on_turn(self, turn: Turn) -> None:
        self._recordings.ended(turn)
        if turn.transcript_id == self._owed_aloud:
            self._owed_aloud = ""

    def _on_speech(self, speech: Speech) -> None:
        if not speech.aloud or (speech.turn_id, speech.seq) == self._newest:  # a respawned guard may repeat one
            return
        self._newest = (speech.turn_id, speech.seq)
        # With no loudspeaker a reply counts as read on a screen, but whoever spoke to one is not looking at any.
        unheard = bool(self._owed_aloud and speech.text) and not self._has_loudspeaker()
        if speech.cancelled or unheard:
            self._narration.cancel(speech.turn_id)
            if unheard:
                self._owed_aloud = ""
            return
        try:
            self._narration.say(speech.turn_id, speech.text, self.settings[LANGUAGE], last=speech.last)
        except JackyError as error:
            self.voice_failed(str(error))

    def _on_played(self, played: Played | Progress) -> None:
        self._narration.played(
            played.turn_id, played.samples, played.began, last=played.last, interrupted=played.interrupted
        )

    def _on_floor(self, floor: Floor) -> None:
        if floor.state == Floor.TAKEN != self._floor:
            self._narration.cancel_all()
        self._floor = floor.state


def main() -> None:
    heap.share_among_threads()
    run(SpeakerNode)


if __name__ == "__main__":
    main()
