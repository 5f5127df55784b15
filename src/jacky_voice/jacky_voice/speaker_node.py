"""The speaker node: `speech` becomes sound for the audio node, and `spoken` says which words were played."""

import threading

from jacky_msgs.msg import Floor, Mark, Played, Sound, Speech, Spoken
from std_msgs.msg import Bool

from jacky_common import qos
from jacky_common.node import JackyNode, run
from jacky_common.settings import LANGUAGE
from jacky_voice import choices, pcm, settings
from jacky_voice.loading import Loading
from jacky_voice.speaking import voices
from jacky_voice.speaking.narration import Account, Narration
from jacky_voice.speaking.voice import Voice


class SpeakerNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("speaker", settings.SPEAKER)
        self._audible = False
        self._wanted = False
        """Whether there has ever been anything to play on. Until then the voice is only checked, not loaded."""
        self._floor = Floor.FREE
        self._sounds = self.create_publisher(Sound, "audio/out", qos.STREAM)
        self._spoken = self.create_publisher(Spoken, "spoken", qos.STREAM)
        self._voice = Loading(self, self._load, self.fail if choices.on_gpu(self.settings) else self.warn)
        self._narration = Narration(self)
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
        self._narration.close()
        self._worker.join()
        self._voice.close()

    def voice(self) -> Voice | None:
        return self._voice.loaded() if self._audible and self._sounds.get_subscription_count() else None

    def sound(self, turn_id: str, samples: pcm.Samples, *, last: bool = False, cancelled: bool = False) -> None:
        self._sounds.publish(Sound(turn_id=turn_id, samples=pcm.to_wire(samples), last=last, cancelled=cancelled))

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

    def _load(self) -> Voice | None:
        if (choice := choices.voice(self.settings)) is None:
            return None
        if self._wanted or choices.on_gpu(self.settings):
            return voices.load(choice, self.settings)
        for file in choice.files:
            file.locate()
        return None

    def _on_audible(self, message: Bool) -> None:
        self._audible = message.data
        if self._audible and not self._wanted:
            self._wanted = True
            self._voice.again()

    def _on_speech(self, speech: Speech) -> None:
        if speech.aloud and speech.cancelled:
            self._narration.cancel(speech.turn_id)
        elif speech.aloud:
            self._narration.say(speech.turn_id, speech.text, self.settings[LANGUAGE], last=speech.last)

    def _on_played(self, played: Played) -> None:
        self._narration.played(played.turn_id, played.samples, played.began, last=played.last, cut=played.cut)

    def _on_floor(self, floor: Floor) -> None:
        if floor.state == Floor.TAKEN != self._floor:
            self._narration.cancel_all()
        self._floor = floor.state


def main() -> None:
    run(SpeakerNode)


if __name__ == "__main__":
    main()
