"""Opens a language model that needs no graph."""

from pathlib import Path

from jacky_common.errors import JackyError
from jacky_cortex.backends.model_choice import ModelChoice
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.scripted import ScriptedModel
from jacky_cortex.backends.server import ServerModel


def open_model(choice: ModelChoice) -> LanguageModel:
    size = choice.context_tokens
    if choice.kind == "borrowed":
        raise JackyError("Only a node can borrow a model. Name the model itself.")
    if choice.kind == "server":
        return ServerModel(choice.name, context_tokens=size, small=not choice.gpu)
    if choice.kind == "script":
        return ScriptedModel(Path(choice.name).expanduser(), size)
    file = choice.gguf_file()
    # These load llama.cpp, and with it any GPU driver.
    from jacky_cortex.backends.llama.model import LlamaModel  # noqa: PLC0415
    from jacky_cortex.backends.llama.weights import Weights  # noqa: PLC0415

    return LlamaModel(Weights(file, gpu=choice.gpu), context_tokens=size, threads=choice.threads)
