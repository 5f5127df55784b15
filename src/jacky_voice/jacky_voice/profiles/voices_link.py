"""The listener's service `voices`, and its answer to who is speaking."""

import json
import queue
import time
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from jacky_msgs.srv import Voices

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode
from jacky_voice import choices, pcm
from jacky_voice.listening.voice_activity import SPEECH, speech_in
from jacky_voice.profiles import matching, store
from jacky_voice.profiles.who import NOT_SURE, STRANGER, Who

if TYPE_CHECKING:
    from jacky_voice.profiles.encoder import VoiceEncoder

ENOUGH_SECONDS, PAUSE_SECONDS, DEAF_SECONDS = 8.0, 2.0, 3.0
"""An enrolment takes so much speech, and ends at a pause, so that the rest of its text is no turn."""


class VoicesLink:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._worker = WorkerThread("voices")
        self._enrolling: queue.SimpleQueue[tuple[pcm.Samples, float]] | None = None
        node.create_service(Voices, "voices", self._on_request, callback_group=node.concurrent)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)

    def who(self, speech: pcm.Samples) -> Who:
        """Where there are profiles and they cannot be used, nobody is taken for the owner."""
        try:
            profiles = store.load()
            who = matching.who_is(self._encoder(speech), profiles) if profiles else NOT_SURE
        except JackyError as error:
            self._node.warn("voices", f"Every voice counts as a guest's. {error}")
            return STRANGER
        self._node.recover("voices")
        return who

    def takes(self, frame: pcm.Samples, speech: float) -> bool:
        """True while somebody enrols, whose words are then for nothing else."""
        if enrolling := self._enrolling:
            enrolling.put((frame, speech))
        return enrolling is not None

    @cached_property
    def _encoder(self) -> "VoiceEncoder":
        from jacky_voice.profiles.encoder import VoiceEncoder  # noqa: PLC0415  (faster-whisper is slow to import)

        return VoiceEncoder(models.locate(choices.VOICE_ENCODER))

    async def _on_request(self, request: Voices.Request, response: Voices.Response) -> Voices.Response:
        try:
            profiles = await self._node.offload(self._worker, self._obey, request)
        except JackyError as error:
            response.error_code, response.error_msg = 1, str(error)
        else:
            listed = (each.model_dump(mode="json", exclude={"vector"}) for each in profiles)
            response.result = json.dumps([each | {"workspace": ""} if each["owner"] else each for each in listed])
        return response

    def _obey(self, request: Voices.Request) -> list[store.Profile]:
        if request.verb == "add":
            store.save(self._added(request))
        elif request.verb == "erase":
            profiles = store.load() if request.name else []
            if (erased := matching.named(request.name, profiles)) is None and request.name:
                raise JackyError(f"There is no profile of {request.name[:60]!r}.")
            store.save([profile for profile in profiles if profile is not erased])
        elif request.verb != "list":
            raise JackyError(f"There is no verb {request.verb[:40]!r}.")
        return store.load()

    def _added(self, request: Voices.Request) -> list[store.Profile]:
        if not request.agreed:
            raise JackyError("A profile is made only of somebody who has agreed to it.")
        if len(request.samples) > pcm.LONGEST_TURN * pcm.MIC_RATE:
            raise JackyError(f"The recording is longer than {pcm.LONGEST_TURN} seconds.")
        profiles, encoder = store.load(), self._encoder
        matching.check_place(request.name, profiles, owner=request.owner)
        speech = speech_in(pcm.from_wire(request.samples) if request.samples else self._listen())
        return matching.with_profile(request.name, encoder(speech), profiles, owner=request.owner)

    def _listen(self) -> pcm.Samples:
        self._enrolling = queue.SimpleQueue()
        frames: list[pcm.Samples] = []
        voiced = silent = 0.0
        deadline = time.monotonic() + pcm.LONGEST_TURN
        try:
            while (voiced < ENOUGH_SECONDS or silent < PAUSE_SECONDS) and time.monotonic() < deadline:
                frame, speech = self._enrolling.get(timeout=DEAF_SECONDS)
                frames.append(frame)
                voiced += pcm.FRAME_SECONDS * (speech >= SPEECH)
                silent = 0 if speech >= SPEECH else silent + pcm.FRAME_SECONDS
        except queue.Empty:
            raise JackyError("No sound is coming from a microphone. Unmute one, or give a recording.") from None
        finally:
            self._enrolling = None
        return np.concatenate(frames)
