"""Several hundred requests with the encoder alone. The language model settles many of those that it misses."""

from pathlib import Path

import pytest
import yaml

from jacky_common.tools import Outcome, Receipt, Undo
from jacky_cortex.understanding.advisers import ScriptAdviser
from jacky_cortex.understanding.choosing import SURE
from jacky_cortex.understanding.context import Context, Exchange, Toolbox
from jacky_cortex.understanding.plan import Kind
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS
from jacky_perception.sight.catalog import TOOLS as SIGHT_TOOLS
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task

from harness.staged_cortex import planner

REQUESTS = yaml.safe_load(Path(__file__).with_name("requests.yaml").read_text("utf-8"))
EARLIER = {"open_app": {"name": "Firefox"}, "set_timer": {"seconds": 300, "label": ""}, "media": {"action": "play"}}
EARLIER |= {"set_muted": {"muted": True}, "set_volume": {"percent": 60}, "write_note": {"title": "shopping"}}
UNDO = {"open_app": Undo("close_app", {"name": "Firefox"}), "set_timer": Undo("cancel_timer", {"which": "one"})}
UNDO |= {"set_muted": Undo("set_muted", {"muted": False})}


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    pc = SimulatedPc(Task(turns=["-"]), tmp_path_factory.mktemp("pc"))
    toolbox = Toolbox((*pc.tools(), *MEMORY_TOOLS, *SIGHT_TOOLS))

    def planned(text):
        before, _, request = text.rpartition(" >> ")
        arguments = EARLIER.get(before, {"title": "trip"})
        made = Receipt(tool=before, arguments=arguments, outcome=Outcome.SUCCEEDED, undo=UNDO.get(before))
        last = Exchange("", before) if before.endswith("?") or not before else Exchange("", "Done.", (made,))
        return planner().plan(request, toolbox, Context(exchanges=(last,), is_answer=True), ScriptAdviser("", ()))

    return planned


def test_most_get_their_tools_and_hardly_any_a_change_that_was_not_wished(plan):
    missed, harmed = [], []
    for text, tools in REQUESTS.items():
        wishes, wanted = plan(text), [name for name in tools.split() if name not in ("?", "-", "nothing")]
        missed += [text] * ([wish.tool for wish in wishes if wish.tool] != wanted)
        harmed += [text] * any(w.is_call and w.kind is Kind.CHANGE and w.tool not in wanted for w in wishes)
    assert len(missed) <= 0.1 * len(REQUESTS), missed
    assert len(harmed) <= 0.015 * len(REQUESTS), harmed


@pytest.mark.parametrize(
    ("text", "calls"),
    [
        ("How many people can you see?", [("see_people", {"tell": "count"})]),
        ("Who is in the room?", [("see_people", {"tell": "each"})]),
        ("How many chairs can you see?", [("look", {"thing": "chairs"})]),
        ("How far away is the sofa?", [("measure_distance", {"thing": "sofa"})]),
        ("Was siehst du?", [("look", {})]),
        ("How many people live in Berlin?", []),
        ("Do you see what I mean?", []),
        ("Remember that I drink tea.", [("remember", {"fact": "I drink tea"})]),
        ("Forget where Bob lives.", [("forget", {"about": "where Bob lives"})]),
        ("Oh, forget it.", []),
    ],
)
def test_sight_and_memory_get_what_they_need_as_arguments(plan, text, calls):
    assert [(wish.tool, wish.arguments) for wish in plan(text) if wish.is_call] == calls


@pytest.mark.parametrize(("verb", "tool"), [("Open", "open_app"), ("Close", "close_app"), ("Quit", "close_app")])
@pytest.mark.parametrize("name", ["Spotify", "Firefox", "Calculator"])
def test_a_tools_own_verb_and_name_are_sure_whatever_the_name_sounds_like(plan, verb, tool, name):
    (wish,) = plan(f"{verb} {name}.")
    assert (wish.tool, wish.arguments, wish.confidence >= SURE) == (tool, {"name": name}, True)
