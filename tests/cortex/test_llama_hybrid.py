"""The llama.cpp backend on a tiny random model with recurrent layers, on the GPU if there is one."""

from dataclasses import replace

import jsonschema
import numpy as np
import pytest
from gguf.vocab import bytes_to_unicode

from jacky_common.tools import Tool, arguments_schema
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.control import CancelledError, Control
from jacky_cortex.backends.llama.library import has_gpu
from jacky_cortex.backends.llama.model import LlamaModel
from jacky_cortex.backends.llama.weights import Weights
from jacky_cortex.backends.reply import ReplyParser

from harness import random_qwen

# As in Qwen's, calls are XML, and only the newest reply has a reasoning block.
TEMPLATE = (
    "{# <function= #}{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content | trim }}<|im_end|>\n{% endfor %}"
    "<|im_start|>assistant\n<think>\n\n</think>\n\n"
)
FACTS = "The user lives in Bremen and keeps bees. " * 16
ROUNDING = 0.05
"""The logits have a deviation of 1. Reading in other chunks moves them by less than this."""


@pytest.fixture(scope="module")
def weights(tmp_path_factory):
    file = tmp_path_factory.mktemp("hybrid") / "model.gguf"
    words = [*bytes_to_unicode().values(), "th"]
    random_qwen.write(file, random_qwen.TINY, words=words, merges=["t h"], template=TEMPLATE)
    return Weights(file, gpu=has_gpu())


@pytest.fixture
def model(weights, tmp_path, monkeypatch):
    """Its `fresh` lists the length of everything that it had to read."""
    monkeypatch.setenv("JACKY_MODELS", str(tmp_path / "models"))
    model = LlamaModel(weights, context_tokens=2048, threads=1)
    read, model.fresh = model.context.read, []
    model.context.read = lambda tokens, *rest, **how: (model.fresh.append(len(tokens)), read(tokens, *rest, **how))
    return model


def chat(first, last, request, facts=FACTS):
    things = ["apples", "boats", "clouds", "drums", "eagles"][first:last]
    texts = [text for t in things for text in (f"{t}?", f"I like {t}.")]
    messages = tuple(Message(("user", "assistant")[i % 2], text) for i, text in enumerate([*texts, request]))
    return Prompt(system="Be brief.", facts=facts, messages=messages, max_tokens=8)


def reply(model, prompt):
    return "".join(model.stream(prompt, Control()))


def drift(model, prompt):
    """How far the logits in a reply are from those of a context that reads the same tokens anew."""
    reply(model, prompt)
    new = model.for_background().context
    new.read(model.context.tokens, Control())
    return np.abs(model.context.logits() - new.logits()).max()


def test_a_stale_recurrent_state_would_show(model, monkeypatch):
    reply(model, chat(0, 2, "Hello, who is there?"))
    monkeypatch.setattr("llama_cpp.llama_state_seq_set_data_ext", lambda *_: 1)
    monkeypatch.setattr("llama_cpp.llama_memory_seq_rm", lambda *_: True)
    assert drift(model, chat(0, 2, "Why?")) > 10 * ROUNDING


@pytest.mark.parametrize(
    "following",
    [chat(0, 3, "Hello?"), chat(0, 3, "Why?"), chat(0, 4, "Why?"), chat(1, 4, "Why?"), chat(0, 1, "Why?")]
    + [chat(0, 3, "Why?", facts) for facts in ("", FACTS + "And hens.")],
    ids=["second draft", "other request", "grown", "slid", "shrunk", "no facts", "new fact"],
)
@pytest.mark.parametrize("reads_ahead", [False, True])
def test_reuse_gives_the_logits_of_a_new_reading(model, following, reads_ahead):
    assert not model.context.rewinds
    reply(model, chat(0, 3, "Hello?"))
    if reads_ahead:
        model.read_ahead(replace(following, messages=(*following.messages[:-1], Message("user"))), Control())
    assert drift(model, following) < ROUNDING


@pytest.mark.parametrize("steps", range(8))
def test_a_cancel_at_any_step_leaves_a_true_state(model, steps):
    class CancelsLater(Control):
        left = steps

        def proceed(self):
            self.left -= 1
            if self.left < 0:
                raise CancelledError

    reply(model, chat(0, 3, "Hello?"))
    with pytest.raises(CancelledError):
        list(model.stream(replace(chat(1, 4, "Why?", FACTS[:200]), max_tokens=99), CancelsLater()))
    assert drift(model, chat(1, 5, "How?", FACTS[:200])) < ROUNDING


def test_a_background_job_and_a_forgetting_leave_a_true_state(model):
    reply(model, chat(0, 2, "Hello?"))
    reply(model.for_background(), chat(3, 5, "Sum up.", ""))
    assert drift(model, chat(0, 3, "Why?")) < ROUNDING
    model.forget()
    assert drift(model, chat(3, 5, "I am a guest.", "")) < ROUNDING


def test_a_sliding_window_does_not_read_the_facts_again(model):
    for turn in range(3):
        model.fresh.clear()
        reply(model, chat(turn, turn + 2, "Why?"))
        assert (sum(model.fresh) > len(FACTS) / 2) == (turn == 0)


def test_a_checkpoint_that_was_returned_to_is_not_copied_again(model, monkeypatch):
    reply(model, chat(0, 2, "Hello?"))
    monkeypatch.delattr("llama_cpp.llama_state_seq_get_data_ext")
    reply(model, chat(0, 2, "Why?"))


@pytest.mark.parametrize("seed", range(1, 6))
def test_an_xml_call_fits_its_schema_whatever_the_model_wants(model, seed):
    parameters = arguments_schema(
        name={"type": "string", "minLength": 2, "maxLength": 6},
        action={"type": "string", "enum": ["play", "pause"]},
        percent={"type": "integer", "minimum": 0, "maximum": 100},
        loud={"type": "boolean"},
    )
    tool = Tool(name="media", parameters=parameters)
    parser = ReplyParser([tool])
    prompt = replace(chat(0, 0, "Go.", ""), required=((tool,),), max_tokens=300, temperature=1.5, seed=seed)
    assert not parser.feed(reply(model, prompt)).strip()
    (call,) = parser.calls
    jsonschema.validate(call.arguments, parameters)
