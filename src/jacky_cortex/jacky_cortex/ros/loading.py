"""Loads the chosen language model and the encoder, and tries again after a failure."""

import threading
from collections.abc import Callable
from typing import TypeVar

from jacky_common.errors import JackyError
from jacky_common.node import JackyNode
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.backends.opening import open_model
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.ros.borrowed import BorrowedModel
from jacky_cortex.understanding.planner import Planner

T = TypeVar("T")


class ModelLoader:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._lock = threading.Lock()
        self._model: LanguageModel | None = None
        self._planner: Planner | None = None
        if model_choice(node.settings).kind == "borrowed":
            # Now, before the node spins: rclpy shows an action client to the executor before it is complete.
            self._model = self._open()

    def __call__(self) -> LanguageModel:
        with self._lock:
            self._model = self._model or self._loaded("model", self._open)
            return self._model

    def planner(self) -> Planner:
        """For the turn thread, which loads the language model first."""
        self._planner = self._planner or self._loaded("encoder", Planner)
        return self._planner

    def _loaded(self, subject: str, load: Callable[[], T]) -> T:
        try:
            loaded = load()
        except JackyError as error:
            self._node.fail(subject, str(error))
            self._node.ready = True
            raise
        self._node.recover(subject)
        return loaded

    def _open(self) -> LanguageModel:
        choice = model_choice(self._node.settings)
        if choice.kind == "borrowed":
            return BorrowedModel(self._node, choice.name, context_tokens=choice.context_tokens, small=not choice.gpu)
        return open_model(choice)
