"""What the `model` setting names."""

import os
from dataclasses import dataclass
from pathlib import Path

import psutil

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.settings import PROFILE, Settings
from jacky_cortex.backends.model_names import Kind, kind_of
from jacky_cortex.settings import CONTEXT_TOKENS, MODEL, THREADS

PROFILE_MODELS = {"cpu": "smollm3-3b", "gpu": "qwen3.5-27b"}
PROFILE_CONTEXTS = {"cpu": 4096, "gpu": 16384}


@dataclass(frozen=True)
class ModelChoice:
    kind: Kind
    name: str
    gpu: bool
    context_tokens: int
    threads: int

    def gguf_file(self) -> Path:
        if self.kind == "fetched":
            file = next(models.locate(self.name).glob("*.gguf"), None)
            if file is None:
                raise JackyError(f"{self.name} is not a language model.")
        elif not (file := Path(self.name).expanduser()).is_file():
            raise JackyError(
                f"The model file {file} does not exist. Give a GGUF file, owner/repository/file.gguf on the hub, "
                "or a name in `jacky models`."
            )
        return file


def model_choice(settings: Settings) -> ModelChoice:
    profile = settings[PROFILE]
    name = settings[MODEL] or PROFILE_MODELS[profile]
    cores = min(psutil.cpu_count(logical=False) or 2, len(os.sched_getaffinity(0)), 8)
    return ModelChoice(
        kind=kind_of(name),
        name=name.removeprefix("borrow:"),
        gpu=profile == "gpu",
        context_tokens=settings[CONTEXT_TOKENS] or PROFILE_CONTEXTS[profile],
        threads=settings[THREADS] or max(cores, min(2, len(os.sched_getaffinity(0)))),
    )
