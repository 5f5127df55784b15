"""Memory and speed of profile gpu's language model on an NVIDIA card that nothing else uses, without the graph.

The prompts are the cortex's own, with every desktop tool, 100 facts, and memories that differ in each turn. The window
holds fixed replies, so the figures do not depend on what the model says: gpu_random_qwen.py's file will do.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import tempfile
import threading
import time
from dataclasses import replace
from pathlib import Path

import llama_cpp

from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.control import CancelledError, Control
from jacky_cortex.backends.llama.model import LlamaModel
from jacky_cortex.backends.llama.weights import Weights
from jacky_cortex.backends.model_choice import PROFILE_CONTEXTS
from jacky_cortex.backends.protocol import PLANNING_TOKENS
from jacky_cortex.conversation.window import Exchange
from jacky_cortex.phrases import phrases
from jacky_cortex.settings import MEMORY_MAX_TURNS, TEMPERATURE
from jacky_cortex.turn import recollection
from jacky_cortex.turn.prompting import Material, Reminder, character, fitted
from jacky_cortex.understanding.shortlists import COMPARING_TOKENS, SORTING_TOKENS

COUNTRIES = ["France", "Spain", "Italy", "Japan", "Egypt", "Canada", "Peru", "Kenya"]
FACTS = "\n".join(f"- The user's friend number {number} lives in a small town by the sea." for number in range(100))
REPLY = "That is a city with a long history, a river, and more museums than anyone could see in a week. " * 2
REPLY_TOKENS = 40


def used_mib():
    query = ["nvidia-smi", "--id=0", "--query-gpu=memory.used", "--format=csv,noheader,nounits"]
    return int(subprocess.check_output(query))


def prompt_for(model, history=(), request="", *, facts=FACTS, tokens=REPLY_TOKENS):
    memories = tuple(f"{request} was asked {days} days ago, too." for days in (2, 3, 4) if request)
    material = Material(
        phrases=phrases("en"),
        system=character(phrases("en")),
        reminder=Reminder(facts=facts, memories=memories),
        history=history,
        request=request,
        time="Monday, 2026-01-05 09:30",
    )
    return replace(fitted(material, model), max_tokens=tokens, temperature=TEMPERATURE.default, seed=1)


def first_token(model, *material, **options):
    """Seconds, including the building of the prompt."""
    start = time.perf_counter()
    stream = model.stream(prompt_for(model, *material, **options), Control())
    next(stream)
    seconds = time.perf_counter() - start
    list(stream)
    return seconds


def conversation(model, *, reads_ahead):
    model.forget()
    history, seconds = (), []
    for country in COUNTRIES:
        if reads_ahead:
            model.read_ahead(prompt_for(model, history), Control())
            time.sleep(1)
        request = f"What is the capital of {country}?"
        seconds.append(first_token(model, history, request))
        history = (*history, Exchange(request, REPLY))[-MEMORY_MAX_TURNS.default :]
    return seconds


def writing_rate(model):
    stream = model.stream(prompt_for(model, (), "Tell me a long story.", tokens=256), Control())
    next(stream)
    before, start = len(model.context.tokens), time.perf_counter()
    list(stream)
    return (len(model.context.tokens) - before) / (time.perf_counter() - start)


def filling(model):
    return Prompt(messages=(Message("user", "word " * (model.context_tokens - 100)),), max_tokens=REPLY_TOKENS)


def reading_rate(model):
    model.forget()
    start = time.perf_counter()
    stream = model.stream(filling(model), Control())
    next(stream)
    rate = len(model.context.tokens) / (time.perf_counter() - start)
    list(stream)
    return rate


def cancel_delay(model, after):
    """Seconds from a cancel in the middle of a long prompt until the card is free."""
    model.forget()
    control, start = Control(), time.perf_counter()
    threading.Timer(after, control.cancel).start()
    with contextlib.suppress(CancelledError):
        next(model.stream(filling(model), control))
    llama_cpp.llama_synchronize(model.context._context)
    return time.perf_counter() - start - after


def measure(file, runs):
    idle, start = used_mib(), time.perf_counter()
    model = LlamaModel(Weights(file, gpu=True), context_tokens=PROFILE_CONTEXTS["gpu"], threads=8)
    yield f"load: {time.perf_counter() - start:.1f} s"
    yield f"first token of a first start: {first_token(model, (), 'Hello.'):.2f} s"
    head = sum(file.stat().st_size for file in Path(os.environ["JACKY_MODELS"]).rglob("*.state"))
    yield f"prompt: {model.count(prompt_for(model)):,} tokens; its head on disk: {head / 1e6:.0f} MB"
    for name, reads_ahead in (("a second apart", True), ("with no pause", False)):
        rows = [conversation(model, reads_ahead=reads_ahead) for _ in range(runs)]
        turns = " ".join(f"{1000 * statistics.median(turn):.0f}" for turn in zip(*rows, strict=True))
        yield f"first token in turns 1 to 8, {name}: {turns} ms"
    model.forget()
    yield f"first token for another workspace, with no facts: {1000 * first_token(model, (), 'Hi.', facts=''):.0f} ms"
    yield f"writing: {writing_rate(model):.0f} tokens/s; reading a full context: {reading_rate(model):,.0f} tokens/s"
    yield f"cancel, slowest of 5: {1000 * max(cancel_delay(model, 1 + n / 23) for n in range(5)):.0f} ms"
    yield f"card memory after a full context: {used_mib() - idle:,} MiB"
    sizes = [*{PLANNING_TOKENS, COMPARING_TOKENS, SORTING_TOKENS}, recollection.CONTEXT_TOKENS]
    others = [model.for_planning(live=True, tokens=size) for size in sizes]
    for other in (others := [*others, model.for_planning(live=False), model.for_background()]):
        reading_rate(other)
    yield f"and with the cortex's {len(others)} other contexts full too: {used_mib() - idle:,} MiB"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a GGUF file")
    parser.add_argument("--runs", type=int, default=3, help="conversations; the median of each turn is shown")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["JACKY_MODELS"] = folder
        for line in measure(arguments.file, arguments.runs):
            print(line, flush=True)


if __name__ == "__main__":
    main()
