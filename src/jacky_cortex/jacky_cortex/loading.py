"""Loads the chosen language model, and tries again after a failure."""

import threading
from importlib import import_module
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.node import JackyNode
from jacky_cortex.backends.borrowed import BorrowedModel
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.scripted import ScriptedModel
from jacky_cortex.backends.server import ServerModel
from jacky_cortex.model_choice import ModelChoice, model_choice


class ModelLoader:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._lock = threading.Lock()
        self._model: LanguageModel | None = None
        if model_choice(node.settings).kind == "borrowed":
            self()  # now, before the node spins: rclpy shows an action client to the executor before it is complete

    def __call__(self) -> LanguageModel:
        with self._lock:
            if self._model is None:
                try:
                    self._model = self._open(model_choice(self._node.settings))
                except JackyError as error:
                    self._node.fail("model", str(error))
                    raise
                finally:
                    self._node.ready = True
                self._node.recover("model")
            return self._model

    def _open(self, choice: ModelChoice) -> LanguageModel:
        size = choice.context_tokens
        # How large another process's model is cannot be seen from here, so the profile stands for it.
        if choice.kind == "server":
            return ServerModel(choice.name, context_tokens=size, small=not choice.gpu)
        if choice.kind == "borrowed":
            return BorrowedModel(self._node, choice.name, context_tokens=size, small=not choice.gpu)
        if choice.kind == "script":
            return ScriptedModel(Path(choice.name).expanduser(), size)
        file = choice.gguf_file()
        llama = import_module("jacky_cortex.backends.llama.model")  # loads llama.cpp, and with it any GPU driver
        model: LanguageModel = llama.LlamaModel(
            llama.Weights(file, gpu=choice.gpu), context_tokens=size, threads=choice.threads
        )
        return model
