"""Text to unit vectors, with a sentence-transformers model in ONNX form."""

import hashlib
from pathlib import Path
from typing import Protocol

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

from jacky_common import models
from jacky_common.errors import JackyError

Vector = NDArray[np.float32]

MAX_TOKENS = 256


class Embedder(Protocol):
    name: str
    """Vectors are comparable only if they were made under the same name."""

    def __call__(self, text: str) -> Vector: ...


class OnnxEmbedder:
    """One text a run: on a CPU a batch is no faster, and 8-bit scales would make a vector depend on its batch."""

    def __init__(self, model: str) -> None:
        folder = models.locate(model) if model in models.table() else Path(model).expanduser()
        files = list(folder.glob("*.onnx"))
        if len(files) != 1:
            raise JackyError(f"The embedder {model!r} is no name in `jacky models`, and no folder with one ONNX file.")
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        try:
            self._session = onnxruntime.InferenceSession(files[0], options, providers=["CPUExecutionProvider"])
            self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        except Exception as error:  # neither library has a narrower base class
            raise JackyError(f"The embedder in {folder} cannot be loaded: {str(error).splitlines()[0]}") from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(MAX_TOKENS)
        self._inputs = [given.name for given in self._session.get_inputs()]
        with files[0].open("rb") as weights:
            self.name = hashlib.file_digest(weights, "sha256").hexdigest()

    def __call__(self, text: str) -> Vector:
        ids = np.array([self._tokenizer.encode(text).ids], dtype=np.int64)
        feed = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        mean = self._session.run(None, {name: feed[name] for name in self._inputs})[0][0].mean(axis=0)
        return np.asarray(mean / np.linalg.norm(mean), dtype=np.float32)
