from pathlib import Path

import pytest
import yaml

from jacky_common.tools import Outcome, Receipt, Tool, arguments_schema
from jacky_cortex.intent import agrees, claimed_tools, declines, read_intent
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS
from jacky_tools.catalog import TOOLS as PC_TOOLS

TOOLS = (*PC_TOOLS, *MEMORY_TOOLS)
REQUESTS = yaml.safe_load((Path(__file__).parent / "requests.yaml").read_text("utf-8"))


def outline(text):
    context, _, request = text.rpartition(" >> ")
    before = context if context.endswith("?") else ""
    earlier = [Receipt(tool=context, arguments={}, outcome=Outcome.SUCCEEDED)] if context and not before else []
    intent = read_intent(request, before, TOOLS, earlier)
    assert len(intent.clauses) == len(intent.actions)
    assert not (intent.acts and intent.forbids)
    parts = ["|".join(names) or "-" for names in intent.actions] + (["?", *intent.reads] if intent.reads else [])
    return " ".join(parts) or ("nothing" if intent.forbids else "unclear")


@pytest.mark.parametrize("text", REQUESTS)
def test_a_request_gets_only_the_tools_that_serve_it(text):
    assert outline(text) == REQUESTS[text]


def test_each_action_keeps_its_own_words():
    intent = read_intent("Write a note saying Bob and Ann came, then set the volume to 20.", "", TOOLS, [])
    assert intent.clauses == ("Write a note saying Bob and Ann came", "set the volume to 20")


def test_a_new_tool_is_asked_for_in_its_own_words():
    lamp = Tool(
        name="set_lamp",
        parameters=arguments_schema(on={"type": "boolean"}),
        verbs=("turn on", "turn off", "einschalten"),
        objects=("lamp", "light", "lampe"),
    )
    for request in ("Turn off the kitchen lights.", "Lamp on, please.", "Schalte die Lampe ein."):
        assert read_intent(request, "", [*TOOLS, lamp], []).actions == (("set_lamp",),)
    assert read_intent("Is the lamp on?", "", [*TOOLS, lamp], []).forbids


@pytest.mark.parametrize("text", ["Yes.", "yeah, go ahead", "Sure thing, thanks!", "Yes, delete it.", "Ja, bitte."])
def test_a_plain_yes_agrees(text):
    assert agrees(text)
    assert not declines(text)


@pytest.mark.parametrize("text", ["No.", "no thanks", "Don't!", "No, keep it.", "Nein, lieber nicht.", "Of course not"])
def test_a_plain_no_declines(text):
    assert declines(text)
    assert not agrees(text)


@pytest.mark.parametrize(
    "text", ["", "Yes, but not that one.", "Yes?", "I am not sure", "okay, close Spotify", "Ja, aber später", "yes no"]
)
def test_anything_more_is_neither(text):
    assert not agrees(text)
    assert not declines(text)


def test_a_claim_names_a_tool_only_by_its_own_object():
    assert claimed_tools("I cancelled the pizza timer.", TOOLS) == ("cancel_timer",)
    assert claimed_tools("I set the brightness to 30 percent.", TOOLS) == ()
    assert claimed_tools("I did not cancel the timer.", TOOLS) == ()


def test_a_reading_tool_with_phrases_is_chosen_by_them_alone():
    camera = Tool(name="count_cats", changes_world=False, states=("how many cats",), objects=("see", "garden"))
    assert read_intent("How many cats are in the garden?", "", [camera], []).reads == ("count_cats",)
    assert read_intent("How many cats live in Rome?", "", [camera], []).reads == ()
