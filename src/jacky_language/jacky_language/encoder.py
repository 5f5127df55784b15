"""The multilingual sentence encoder: a vector for a text, and one for each of its words."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from jacky_common.errors import JackyError

MAX_TOKENS = 96

Vectors = NDArray[np.float32]


class Encoder:
    """One text a run: on a CPU a batch is no faster, and 8-bit scales would make a vector depend on its batch."""

    def __init__(self, folder: Path) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = False  # it would keep a plan for every length of text
        try:
            self._session = onnxruntime.InferenceSession(folder / "model.onnx", options, ["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # neither library has a narrower base class
            raise JackyError(f"The encoder in {folder} cannot be loaded: {str(error).splitlines()[0]}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)

    def __call__(self, words: Sequence[str]) -> Vectors:
        """Unit vectors: first the whole text's, then each word's in its context. Past `MAX_TOKENS` those are zero."""
        tokens = self._tokenizer.encode(list(words), is_pretokenized=True)
        (states,) = self._session.run(None, {"tokens": np.array(tokens.ids, np.int64)})
        vectors = np.zeros((len(words) + 1, states.shape[1]), np.float32)
        vectors[0] = states.sum(axis=0)
        for word, state in zip(tokens.word_ids, states, strict=True):
            if word is not None:
                vectors[word + 1] += state
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-9), np.float32)
