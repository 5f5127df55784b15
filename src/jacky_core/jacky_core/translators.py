"""The frozen models on either side of the core: one turns words into vectors, and one puts deeds into words."""

from collections.abc import Sequence

import numpy as np
import torch

from jacky_common import models
from jacky_common.tools import Receipt
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.protocol import LanguageModel
from jacky_language.encoder import ENCODER, Encoder
from jacky_language.sentences import sentences
from jacky_language.words import plain

_WORDS = 32
_INSTRUCTIONS = "You are a voice assistant. Tell the user in one short sentence what came of the request."
_SHOWN = (
    ("Request: Fire up the editor.\nOutcome: I opened Editor.", "I opened Editor."),
    ("Request: What a day.\nOutcome: Nothing was done.", "I hear you."),
    ("Request: Louder.\nOutcome: I couldn't set the volume.", "Sorry, I couldn't set the volume."),
)


class Ear:
    def __init__(self) -> None:
        self._encode = Encoder(models.locate(ENCODER))

    def __call__(self, request: str) -> torch.Tensor:
        return torch.from_numpy(np.roll(self._encode(plain(request).split()[:_WORDS]), -1, axis=0))


def worded(model: LanguageModel, request: str, receipts: Sequence[Receipt], control: Control) -> str:
    outcome = " ".join(receipt.summary for receipt in receipts) or "Nothing was done."
    shown = (each for asked, said in _SHOWN for each in (Message("user", asked), Message("assistant", said)))
    messages = (*shown, Message("user", f"Request: {request[:400]}\nOutcome: {outcome}"))
    prompt = Prompt(system=_INSTRUCTIONS, messages=messages, head_messages=2 * len(_SHOWN), max_tokens=32)
    return next(iter(sentences("".join(model.stream(prompt, control)).strip(), "en")), "")
