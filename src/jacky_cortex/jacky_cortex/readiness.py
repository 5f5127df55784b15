"""What the cortex needs before it can run, for the `jacky` command."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_cortex.backends.model_choice import ModelChoice, model_choice
from jacky_cortex.settings import CORTEX
from jacky_language.encoder import ENCODER

SETTINGS: Mapping[str, Sequence[AnySetting]] = {"cortex": CORTEX, "guard": ()}

# The engines are imported on use, since every start of `jacky` reads this module.
CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {
    "smollm-to-gguf": lambda *folders: import_module("jacky_cortex.backends.llama.smollm").convert(*folders),
    "encoder": lambda *folders: import_module("jacky_language.encoder_conversion").convert(*folders),
}


def models_needed(chosen: Mapping[str, Settings]) -> list[str]:
    if "cortex" not in chosen:
        return [ENCODER] if "guard" in chosen else []
    choice = model_choice(chosen["cortex"])
    return [choice.name, ENCODER] if choice.kind == "fetched" else [ENCODER]


def findings(chosen: Mapping[str, Settings]) -> Iterable[Finding]:
    if "cortex" not in chosen:
        return
    choice = model_choice(chosen["cortex"])
    subject = "language model engine"
    yield from _servers(choice)
    if choice.kind == "server":
        return
    if choice.kind not in ("fetched", "file"):
        yield Finding(subject, "ok", f"{choice.kind}: {choice.name}")
        return
    if choice.kind == "file":
        try:
            choice.gguf_file()
        except JackyError as error:
            yield Finding("language model", "error", str(error), "jacky settings model ''")
    if not choice.gpu:
        yield Finding(subject, "ok", f"llama.cpp on the CPU, {choice.threads} threads")
    elif import_module("jacky_cortex.backends.llama.library").has_gpu():
        yield Finding(subject, "ok", "llama.cpp on the GPU")
    else:
        yield Finding(subject, "error", "llama.cpp finds no GPU", "make run PROFILE=gpu")


def _servers(choice: ModelChoice) -> Iterable[Finding]:
    servers = import_module("jacky_cortex.backends.server_facts")
    if choice.kind == "server":
        try:
            context = servers.Server(choice.name).facts().context_tokens
        except JackyError as error:
            yield Finding("model server", "error", str(error), "Start it, or choose another model.")
        else:
            told = f"{context:,} tokens" if context else "not told; set context_tokens to it"
            yield Finding("model server", "ok", f"{choice.name}; its context is {told}")
    for url, names in servers.running_servers():
        if not choice.name.startswith(url):
            detail = f"{url} has {', '.join(names)}. To use one: jacky settings model '{url}#{names[0]}'"
            yield Finding("model server", "ok", "".join(filter(str.isprintable, detail)))
