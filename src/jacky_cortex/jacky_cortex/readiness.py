"""What the cortex needs before it can run, for the `jacky` command."""

# ruff: noqa: PLC0415  (every start of `jacky` reads this module, so the engines are imported on use)

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_cortex.backends.model_choice import ModelChoice, model_choice
from jacky_cortex.settings import CORTEX
from jacky_language.encoder import ENCODER

SETTINGS: Mapping[str, Sequence[AnySetting]] = {"cortex": CORTEX, "guard": ()}


def _convert_smollm(sources: Path, out: Path) -> None:
    from jacky_cortex.backends.llama.smollm import convert

    convert(sources, out)


def _convert_encoder(sources: Path, out: Path) -> None:
    from jacky_language.encoder_conversion import convert

    convert(sources, out)


CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {
    "smollm-to-gguf": _convert_smollm,
    "encoder": _convert_encoder,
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
    from jacky_cortex.backends.llama.library import has_gpu

    if not choice.gpu:
        yield Finding(subject, "ok", f"llama.cpp on the CPU, {choice.threads} threads")
    elif has_gpu():
        yield Finding(subject, "ok", "llama.cpp on the GPU")
    else:
        yield Finding(subject, "error", "llama.cpp finds no GPU", "make run PROFILE=gpu")


def _servers(choice: ModelChoice) -> Iterable[Finding]:
    from jacky_cortex.backends import server_facts as servers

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
