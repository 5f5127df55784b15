import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_common.tools import Tool, arguments_schema
from jacky_cortex.backends.chat import ToolCall
from jacky_cortex.backends.reply import ReplyParser
from jacky_cortex.turn.sentences import LONGEST, Sentences

TIMER = Tool(
    name="set_timer",
    parameters=arguments_schema(seconds={"type": "integer"}, label={"type": "string"}, loud={"type": "boolean"}),
)
CALL = ToolCall("set_timer", {"seconds": 120, "label": "7", "loud": True})
JSON = '{"name": "set_timer", "arguments": {"seconds": 120, "label": "7", "loud": true}}'
XML = (
    "<function=set_timer>\n<parameter=seconds>\n120\n</parameter>\n<parameter=label>\n7\n</parameter>\n"
    "<parameter=loud>\nTrue\n</parameter>\n</function>"
)
CALLS = [
    f"<tool_call>{JSON}</tool_call>",
    f"<tool_call>\n[{JSON}]\n</tool_call>",
    f"<tool_call>\n{XML}\n</tool_call>",
    f"```json\n{JSON}\n```",
    XML,
    JSON,
    f"[ {JSON}]",
]
SILENT = [f"<think>I could {JSON}. Done.</think>", "<tool_response>ok</tool_response>", "<|im_end|>", "</tool_call>"]
quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def parse(pieces):
    parser = ReplyParser([TIMER])
    return ("".join(map(parser.feed, pieces)) + parser.finish()).split(), parser.calls


def cut(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


def split(pieces, language="en"):
    sentences = Sentences(language)
    return [sentence for piece in pieces for sentence in sentences.feed(piece)] + sentences.finish()


@quick
@given(st.lists(st.sampled_from([*CALLS, *SILENT, "Hello.", "1 < 2", "[sic]"]), max_size=6), st.integers(1, 40))
def test_markup_never_becomes_words_however_the_stream_is_cut(parts, size):
    words, calls = parse(cut(" ".join(parts), size))
    assert words == " ".join(part for part in parts if part not in CALLS + SILENT).split()
    assert calls == [CALL] * sum(part in CALLS for part in parts)


@quick
@given(st.lists(st.sampled_from([*'{}[]":,<>`|a \n', "<tool_call>", "<think>", "name", "```"]), max_size=30))
def test_any_text_is_read_without_a_fault(pieces):
    words, _ = parse(pieces)
    assert not {"<tool_call>", "<think>"} & set(words)


@pytest.mark.parametrize("broken", ['<tool_call>{"name": "set_ti', "<think>so I", '{"name": 3}', "<tool_ca"])
def test_a_reply_that_breaks_off_in_markup_says_none_of_it(broken):
    assert parse(["Sure. ", broken]) == (["Sure."], [])


def test_a_call_without_its_closing_tag_counts():
    assert parse([f"<tool_call>{JSON}"]) == ([], [CALL])


def test_reasoning_that_the_prompt_opened_is_dropped():
    assert parse(["they want a greeting</think>Hi."]) == (["Hi."], [])


@pytest.mark.parametrize("size", [1, 3, 100])
def test_abbreviations_and_numbers_end_no_sentence(size):
    assert split(cut("Dr. Lee paid 3.50 today. Was it much? No!", size)) == [
        "Dr. Lee paid 3.50 today.",
        "Was it much?",
        "No!",
    ]
    assert split(cut("Es ist z. B. der 3. Oktober. Gut.", size), "de") == ["Es ist z. B. der 3. Oktober.", "Gut."]


def test_a_sentence_comes_out_as_soon_as_the_next_begins():
    assert Sentences("en").feed("It is late. You") == ["It is late."]


def test_markdown_is_taken_off_but_arithmetic_stays():
    assert split(["# Plan\n- **Buy** `milk`\n---\n2 * 3 is 6."]) == ["Plan", "Buy milk", "2 * 3 is 6."]


@quick
@given(
    st.lists(st.sampled_from(["Word", "ünd", "3.5", "end.", "Why?", "x" * 90, "\n"]), max_size=40), st.integers(1, 9)
)
def test_no_word_is_lost_or_joined_and_no_sentence_is_endless(words, size):
    sentences = split(cut(" ".join(words), size))
    assert " ".join(sentences).split() == " ".join(words).split()
    assert all(len(sentence) <= LONGEST + size for sentence in sentences)


SCRAPS = [*'{}[]":,<>`|a \n', "<tool_call>", "</tool_call>", "<think>", "<function=", "```", JSON, XML]


@quick
@given(st.lists(st.sampled_from(SCRAPS), max_size=12).map("".join), st.integers(1, 9))
def test_where_the_stream_is_cut_changes_nothing(text, size):
    assert parse(cut(text, size)) == parse([text])


@quick
@given(st.lists(st.one_of(st.text(max_size=5), st.sampled_from(SCRAPS)), max_size=4).map("".join), st.integers(1, 40))
def test_any_text_in_an_argument_stays_an_argument(label, size):
    call = json.dumps({"name": "set_timer", "arguments": {"label": label}})
    for written in (call, f"<tool_call>{call}</tool_call>", f"```json\n{call}\n```"):
        assert parse(cut(f"{written} Done.", size)) == (["Done."], [ToolCall("set_timer", {"label": label})])


@pytest.mark.parametrize("value", ["[" * 5000, "9" * 5000, '"\\ud83d"'], ids=["deep", "huge", "half an emoji"])
def test_a_value_that_cannot_be_read_stays_text(value):
    _, calls = parse([f"<function=set_timer><parameter=seconds>{value}</parameter></function>"])
    assert calls == [ToolCall("set_timer", {"seconds": value})]


@quick
@given(
    st.lists(st.one_of(st.text(max_size=6), st.sampled_from([*".!?\"'(„*# \n。", "Dr. ", "3. "])), max_size=20),
    st.sampled_from(["en", "de"]),
)
def test_any_text_keeps_its_letters_and_their_order(pieces, language):
    def letters(texts):
        return [character for text in texts for character in text if character.isalnum()]

    assert letters(split(pieces, language)) == letters(pieces)
