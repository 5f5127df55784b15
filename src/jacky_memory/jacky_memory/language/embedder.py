"""Text to unit vectors, with a model in ONNX form: an encoder such as MiniLM, or the decoder Qwen3-Embedding."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.inference.onnx_sessions import session
from jacky_common.settings import Settings
from jacky_language.encoder import Encoder
from jacky_memory import settings

Vector = NDArray[np.float32]

MAX_TOKENS = 256
MULTILINGUAL = "multilingual-minilm"

QWEN_QUERY = "Instruct: Given a request, retrieve the turns of earlier conversations that help to answer it\nQuery:{}"
QWEN_DIMENSIONS = 384
"""Of its 1,024. It is trained so that a prefix is an embedding too, and the index then keeps the size it has."""


@dataclass(frozen=True)
class Thresholds:
    """Cosines. Each model spreads them in its own way."""

    related: float = 0.2  # below it a turn that shares no keyword is no hit
    same_subject: float = 0.3  # two turns of a conversation are about one thing
    may_answer: float = 0.35  # a turn is shown for a question about the user's own life
    answers: float = 0.5  # a sentence bears on a request, though they share no keyword
    says_the_same: float = 0.6  # words to forget by mean this fact


THRESHOLDS = {
    MULTILINGUAL: Thresholds(related=0.15, same_subject=0.3, may_answer=0.27, answers=0.4),
    "qwen3-embedding-0.6b": Thresholds(
        related=0.35, same_subject=0.5, may_answer=0.45, answers=0.55, says_the_same=0.7
    ),
}
"""The defaults are those of `minilm-l6`."""


class Embedder(Hashable, Protocol):
    thresholds: Thresholds
    name: str
    """Vectors are comparable only if they were made under the same name."""
    at_once: int
    """Texts in one step of background work. A request waits behind at most one such step."""

    def __call__(self, text: str) -> Vector: ...

    def query(self, text: str) -> Vector:
        """For the words that are searched by."""


class MultilingualEmbedder:
    """The encoder that also reads requests."""

    thresholds = THRESHOLDS[MULTILINGUAL]
    at_once = 12

    def __init__(self) -> None:
        folder = models.locate(MULTILINGUAL)
        self._encode = Encoder(folder, MAX_TOKENS)
        self.name = _digest(folder / "model.onnx")

    def __call__(self, text: str) -> Vector:
        return np.array(self._encode(text.split(maxsplit=MAX_TOKENS)[:MAX_TOKENS])[0])

    def query(self, text: str) -> Vector:
        return self(text)


class OnnxEmbedder:
    """One text a run: on a CPU a batch is no faster, and 8-bit scales would make a vector depend on its batch."""

    def __init__(self, model: str) -> None:
        folder = models.locate(model) if model in models.table() else Path(model).expanduser()
        files = list(folder.glob("*.onnx"))
        if len(files) != 1:
            raise JackyError(f"The embedder {model!r} is no name in `jacky models`, and no folder with one ONNX file.")
        self.thresholds = THRESHOLDS.get(model, Thresholds())
        try:
            self._session = session(files[0], threads=1)
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # neither library has a narrower base class
            raise JackyError(f"The embedder in {folder} cannot be loaded: {str(error).splitlines()[0]}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._inputs = [given.name for given in self._session.get_inputs()]
        self._empty_cache = {
            given.name: np.zeros((1, given.shape[1], 0, given.shape[3]), np.float32)
            for given in self._session.get_inputs()
            if given.name.startswith("past_key_values")
        }
        self._is_decoder = bool(self._empty_cache)
        self.at_once = 1 if self._is_decoder else 12
        self.name = _digest(files[0])

    def __call__(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {
            "input_ids": ids,
            "attention_mask": np.ones_like(ids),
            "token_type_ids": np.zeros_like(ids),
            "position_ids": np.arange(ids.size, dtype=np.int64)[None],
            **self._empty_cache,
        }
        states = self._session.run(None, {name: feed[name] for name in self._inputs})[0].reshape(ids.size, -1)
        # Only a decoder's last token has seen the whole text. It is the end mark, which the tokenizer appends.
        pooled = states[-1, :QWEN_DIMENSIONS] if self._is_decoder else states.mean(axis=0)
        return np.asarray(pooled / np.linalg.norm(pooled), dtype=np.float32)

    def query(self, text: str) -> Vector:
        return self(QWEN_QUERY.format(text) if self._is_decoder else text)


def chosen(given: Settings) -> Embedder:
    name = settings.embedder_name(given)
    return MultilingualEmbedder() if name == MULTILINGUAL else OnnxEmbedder(name)


def _digest(file: Path) -> str:
    with file.open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest()
