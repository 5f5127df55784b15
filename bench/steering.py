"""Whether the real language model's judgements beat chance, and whether a self-description harms its answers.

The cases are model-labelled, and none of them is among the rubrics' examples.
"""

import argparse
import json
import math
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import yaml

from jacky_common.settings import Settings
from jacky_cortex.backends.chat import Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.llama.model import LlamaModel
from jacky_cortex.backends.llama.weights import Weights
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.backends.wire import message_from
from jacky_cortex.phrases import phrases
from jacky_cortex.settings import CORTEX
from jacky_cortex.turn.prompting import Material, Reminder, character, fitted
from jacky_memory.asking.questions import Question
from jacky_memory.heads.lessons import Head
from jacky_memory.steering.judgements import RUBRICS
from jacky_memory.steering.wording import wordings

CASES = yaml.safe_load((Path(__file__).with_name("rows") / "steering_cases.yaml").read_bytes())
BY_CHANCE = 0.05
DISCLAIMER = re.compile(r"\b(AI|a computer|a chatbot|language model)\b", re.IGNORECASE)


def asked(model: LlamaModel, question: Question) -> str:
    system, *messages = question.messages
    prompt = Prompt(system=system["content"], messages=tuple(map(message_from, messages)), schema=question.schema)
    return "".join(model.stream(prompt, Control()))


def judged(model: LlamaModel, head: Head) -> tuple[str, bool]:
    rubric, cases = RUBRICS[head], [(texts, label) for label, group in CASES[head].items() for texts in group]
    right = 0
    for texts, label in cases:
        answer = asked(model, rubric.question([texts] if isinstance(texts, str) else texts))
        given = rubric.label(answer)
        if given is not None and abs(given - label) < 0.5:
            right += 1
        else:
            print(f"  {head}: {json.loads(answer)}: {texts}", flush=True)
    chance = sum(math.comb(len(cases), count) for count in range(right, len(cases) + 1)) / 2 ** len(cases)
    return f"{head}: {right} of {len(cases)} right; a coin does as well with p = {chance:.4f}", chance < BY_CHANCE


def self_description(model: LlamaModel, language: str) -> str:
    wording = wordings()[language]
    tasks = [(wording.writing[trait], words) for trait, words in CASES["occasions"][language]]
    lines = [writing.sentence(asked(model, writing.question(words))) for writing, words in tasks]
    text = "\n".join([*lines, *(wording.habits[habit] for habit in ("brief", "careful", "evening"))])
    print(text, flush=True)
    return text


def good_answers(model: LlamaModel, language: str, about_self: str) -> int:
    good = 0
    for request, memories, expected in CASES["requests"][language]:
        reminder = Reminder(CASES["facts"][language], tuple(memories), about_self)
        material = Material(
            phrases=phrases(language),
            system=character(phrases(language)),
            reminder=reminder,
            history=(),
            request=request,
        )
        reply = "".join(model.stream(replace(fitted(material, model), max_tokens=32), Control()))
        fits = bool(re.search(expected, reply, re.IGNORECASE)) and not DISCLAIMER.search(reply)
        print(f"  {'ok   ' if fits else 'WRONG'} {request}  {reply}", flush=True)
        good += fits
    return good


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="", help="a name in `jacky models`, or a GGUF file")
    parser.add_argument("--threads", type=int, default=0)
    choice = model_choice(Settings("cortex", CORTEX, vars(parser.parse_args(arguments))))
    weights = Weights(choice.gguf_file(), gpu=choice.gpu)
    model = LlamaModel(weights, context_tokens=2048, threads=choice.threads, live=False)
    figures = [judged(model, head) for head in RUBRICS]
    for language, requests in CASES["requests"].items():
        plain, described = (good_answers(model, language, text) for text in ("", self_description(model, language)))
        line = f"{language}: good answers of {len(requests)}: {plain} with no self-description, {described} with one"
        figures.append((line, described >= plain))
    print("", *(line + ("" if met else "  MISSED") for line, met in figures), sep="\n")
    return int(not all(met for _, met in figures))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
