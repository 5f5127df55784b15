"""The two models that read an utterance at each pause."""

import time
from collections.abc import Callable, Sequence

from threadpoolctl import threadpool_limits

from jacky_common import models
from jacky_common.settings import LANGUAGE, Settings
from jacky_voice import choices
from jacky_voice.language import language
from jacky_voice.listening import wording
from jacky_voice.listening.smart_turn import SmartTurn
from jacky_voice.listening.turn_taking import Reading
from jacky_voice.listening.voice_activity import speech_in
from jacky_voice.listening.whisper import Whisper
from jacky_voice.pcm import MIC_RATE, Samples, silence
from jacky_voice.profiles.who import NOT_SURE, Who
from jacky_voice.settings import HOT_WORDS

MADE_UP_WORDS = 5
"""What Whisper makes of a noise is a stock phrase of no more."""


class Ears:
    def __init__(self, settings: Settings, who: Callable[[Samples], Who] = lambda _: NOT_SURE) -> None:
        self._who = who
        self._settings, self._language = settings, language(settings[LANGUAGE])
        # numpy's matrices here are small, and its idle threads would spin on the cores that the models need.
        threadpool_limits(1, "blas")
        threads, gpu = choices.threads(settings), choices.on_gpu(settings)
        whisper, smart_turn = models.locate(choices.whisper(settings)), models.locate(choices.SMART_TURN)
        self._whisper = Whisper(whisper, language=settings[LANGUAGE], threads=threads, gpu=gpu)
        self._witness: Whisper | None = None
        if witness := choices.witness(settings):
            self._witness = Whisper(models.locate(witness), language=settings[LANGUAGE], threads=threads, gpu=gpu)
        # Its makers' int8 model is for the CPU, in either profile.
        self._smart_turn = SmartTurn(smart_turn, threads=threads)
        if gpu:  # CUDA's libraries are looked for only at the first run
            self.warm_up()

    def warm_up(self) -> None:
        """A model's first run takes twice as long."""
        self._whisper.transcribe(silence(MIC_RATE), wanted=lambda: False)
        self._smart_turn.sounds_finished(silence(MIC_RATE))

    def read(self, reading: Reading, progressed: Callable[[], None], known: str = "") -> None:
        """The words come first, so that the cortex can read them while Smart Turn runs. `known` are memory's names."""
        if not reading.wanted:
            return
        text = self._words(reading.speech, self._hints(reading.expects, known), lambda: reading.wanted)
        if text and reading.wanted:
            reading.who = self._who(reading.speech)
        reading.transcribed_at, reading.finished = time.time(), wording.finished(text, self._language)
        reading.text = text
        progressed()
        if reading.wanted and reading.finished is None and wording.gist(text, self._language):
            reading.finished = self._smart_turn.sounds_finished(reading.speech)
            progressed()

    def transcribe_recording(self, recording: Samples, known: str = "") -> str:
        """Empty if there are no words in it."""
        speech = speech_in(recording)
        text = self._words(speech, self._hints((), known)) if len(speech) else ""
        return text if wording.gist(text, self._language) else ""

    def _words(self, speech: Samples, hints: str, wanted: Callable[[], bool] = lambda: True) -> str:
        text = self._whisper.transcribe(speech, hints, wanted)
        if self._witness and 0 < len(text.split()) <= MADE_UP_WORDS:
            return text if wording.gist(self._witness.transcribe(speech, hints, wanted), self._language) else ""
        return text

    def _hints(self, names: Sequence[str], known: str) -> str:
        """After a bare name Whisper leaves it out as already said, and after a greeting it makes one up from noise."""
        words = ", ".join(filter(None, (self._settings[HOT_WORDS], known)))
        return " ".join(filter(None, (*(f"{name}?" for name in names), words)))
