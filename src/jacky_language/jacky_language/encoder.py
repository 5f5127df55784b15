"""The multilingual sentence encoder: a vector for a text, and one for each of its words."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from jacky_common.errors import JackyError
from jacky_common.inference.onnx_sessions import session

ENCODER = "multilingual-minilm"
"""Its name in the table of models."""
MAX_TOKENS = 96
PIECES = "sentencepiece.bpe.model"
"""The same tokens from `tokenizer.json` take 270 MB in each process, and from this file 55."""
_START, _END, _UNKNOWN = 0, 2, 3  # XLM-R's ids. Every other one is that of its piece, plus one

Vectors = NDArray[np.float32]


class Encoder:
    """One text a run: on a CPU a batch is no faster, and 8-bit scales would make a vector depend on its batch."""

    def __init__(self, folder: Path, max_tokens: int = MAX_TOKENS) -> None:
        self._room = max_tokens - 2
        try:
            self._session = session(folder / "model.onnx", threads=1)
            self._pieces = SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())
        except Exception as error:  # neither library has a narrower base class
            raise JackyError(f"The encoder in {folder} cannot be loaded: {str(error).splitlines()[0]}") from error

    def __call__(self, words: Sequence[str]) -> Vectors:
        """Unit vectors: first the whole text's, then each word's in its context. Past the last token those are zero."""
        spelt = (self._pieces.encode(word.encode(errors="replace")) for word in words)
        tokens = list(islice(((at, piece) for at, pieces in enumerate(spelt) for piece in pieces), self._room))
        ids = [_START, *(piece + 1 if piece else _UNKNOWN for _, piece in tokens), _END]
        (states,) = self._session.run(None, {"tokens": np.array(ids, np.int64)})
        vectors = np.zeros((len(words) + 1, states.shape[1]), np.float32)
        vectors[0] = states.sum(axis=0)
        for (at, _), state in zip(tokens, states[1:], strict=False):
            vectors[at + 1] += state
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9), np.float32)
