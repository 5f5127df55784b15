"""Each constant behind a row of docs/limits.md is among that row's numbers."""

import ast
import re
from pathlib import Path

import pytest

from jacky_common import paths
from jacky_common.errors import JackyError
from jacky_memory.settings import GUEST_MEGABYTES
from jacky_sim.task import as_task
from jacky_tools.catalog import TOOLS

ROOT = Path(__file__).parents[2]
SOURCES = [*ROOT.glob("src/*/jacky_*/**/*.py"), *ROOT.glob("sim/jacky_sim/**/*.py")]
CELLS = (line.split("|") for line in (ROOT / "docs" / "limits.md").read_text("utf-8").splitlines())
LIMITS = {cells[1].strip(): cells[2] for cells in CELLS if len(cells) == 5}
UNITS = {"KB": (1024,), "MB": (10**6, 2**20), "megapixels": (10**6,), "minutes": (60,), "days": (86_400,)}

CONSTANTS = {
    "A message:": "turn/turn LONGEST_REQUEST; utterance MAX_CHARACTERS",
    "The part of it": "understanding/reading READ_WORDS; parts MAX_PIECES",
    "Waiting messages": "turn_queue MAX_WAITING",
    "Wishes": "planner MAX_WISHES; calling MAX_CALLS",
    "Examples": "usage MAX_EXAMPLES; understanding/ranking MAX_TAUGHT",
    "`jacky plan`": "commands/plan MAX_MEGABYTES MAX_TOOLS",
    "Conversations": "held_conversations MAX_WORKSPACES",
    "`cortex/set_window`": "cortex_node MAX_HISTORY",
    "Receipts of an event": "cortex_node MAX_RECEIPTS RECEIPT_CHARACTERS",
    "A `generate` goal": "jobs LONGEST_GOAL MAX_JOBS",
    "A model server": "backends/server LONGEST_EVENT EVENTS_PER_TOKEN",
    "A sentence from": "turn/sentences LONGEST",
    "A sentence to judge": "guard/judge MAX_SENTENCE_CHARACTERS",
    "A reply, a request": "guard/judge MAX_REPLY_CHARACTERS MAX_SENTENCES",
    "What comes with": "guard/judge MAX_RECEIPTS MAX_EARLIER MAX_TOOLS",
    "`jacky guard check`": "commands/guard MAX_MEGABYTES",
    "A call's arguments": "provider MAX_ARGUMENT_CHARACTERS",
    "Waiting calls": "provider MAX_WAITING",
    "A call's time": "providers CALL_SECONDS",
    "The agenda": "agenda/store MAX_ENTRIES; commands/agenda MAX_MEGABYTES",
    "Timers": "jacky_tools/catalog MAX_TIMER_SECONDS; timers MAX_TIMERS",
    "Notes": "jacky_tools/notes MAX_BYTES MAX_NOTES",
    "Connections": "connections/records MAX_CONNECTIONS; mcp_servers/session MAX_TOOLS; switchboard MAX_ALLOWED",
    "A server's description": "definitions LONGEST_DESCRIPTION",
    "A moving device": "house/changes MOVING_SECONDS",
    "Voice profiles": "profiles/store MAX_PROFILES LONGEST_NAME; profiles/matching LEAST_SECONDS",
    "A spoken turn": "pcm LONGEST_TURN",
    "A sound file": "wav_turn MAX_MEGABYTES MAX_CHANNELS LOWEST_RATE HIGHEST_RATE",
    "Waiting recordings": "recordings MAX_RECORDINGS",
    "Frames on": "pcm FRAME; listener_node MAX_FRAMES",
    "Text on": "narration LONGEST_SENTENCE LONGEST_REPLY",
    "Sound on": "playback LONGEST_QUEUE MAX_PIECES MAX_TURNS",
    "A picture": "jacky_perception/__init__ MAX_PIXELS; jacky_perception/pictures MAX_ELONGATION; folder MAX_BYTES",
    "Skeletons in a frame": "skeleton MAX_PEOPLE",
    "A skeleton CSV": "clip LONGEST_LINE HEADING_LINES",
    "Calls to the parameters": "relay MAX_CALLS",
    "Its health": "relay MAX_TROUBLES LONGEST_TROUBLE",
    "A turn in": "records MAX_TURN MAX_NAME",
    "What is read for facts": "extraction/reading MAX_READ",
    "A fact in": "records MAX_FACT",
    "`recall`": "search MAX_QUERY MAX_HITS",
    "A fact list": "lines MAX_LINES; changing MAX_LIST_MEGABYTES",
    "An import": "archive MAX_BYTES; files MAX_PIPED_MEGABYTES; lines MAX_LINES",
    "`memory/curate`": "curation/verbs MAX_ARGUMENTS",
    "`memory/weigh`": "steering MAX_REPLIES",
    "The self-description": "self_description LIMIT REVISIONS",
    "Lessons": "lessons MAX_LESSONS MAX_TEXT",
    "Waiting requests to memory": "ros/worker MAX_WAITING",
    "Turns that wait": "unkept_turns MAX_TURNS KEPT_SECONDS",
    "A robot's request": "door MAX_REQUEST_BYTES MAX_WAITING",
    "A request's body": "gate MAX_BODY_MEGABYTES MAX_IMPORT_MEGABYTES",
    "Rate of requests": "gate REQUESTS_A_SECOND BURST",
    "Open at once": "page/server MAX_CONNECTIONS; gate MAX_OPEN",
    "A message to a socket": "page/server MAX_SOCKET_MESSAGE",
    "A replay": "replays MAX_SECONDS",
    "Unanswered": "routes/talk MAX_WAITING",
    "What a guest's edit": "routes/memory MAX_GUEST_ADDS",
    "Updates that": "live MAX_BACKLOG",
    "Guests' links": "capabilities MAX_GUESTS",
    "A setting": "jacky_common/settings MAX_TEXT",
    "A settings file": "jacky_common/settings MAX_FILE_BYTES",
    "A launch file": "launch_file LARGEST_FILE MAX_INCLUDES MAX_NODES; substitutions LONGEST DEEPEST",
    "A task": "task MAX_BYTES MAX_VALUES",
    "`jacky replay`": "replay MAX_TASKS; bags MAX_BYTES",
    "A flag's note": "recorder_node MAX_NOTE",
}
"""The start of a row, and the modules and constants behind it."""
WITHOUT_CONSTANT = ("A name, title", "The store that", "A workspace's name", "Rate of pictures", "`--wait`", "A burst")


def constant(module, name):
    """Read from the source, since importing every node would take many seconds."""
    for file in (file for file in SOURCES if file.match(f"{module}.py")):
        for line in ast.parse(file.read_bytes()).body:
            if isinstance(line, ast.Assign) and name in ast.unparse(line.targets[0]).strip("()").split(", "):
                exec(ast.unparse(line), values := {})
                return values[name]
    pytest.fail(f"{module}.py has no {name}")


def stated(row):
    limit = next(limit for name, limit in LIMITS.items() if name.startswith(row))
    amounts = re.findall(r"(\d+(?:,\d{3})*) ?(\w*)", limit)
    return {int(digits.replace(",", "")) * size for digits, unit in amounts for size in (1, *UNITS.get(unit, ()))}


@pytest.mark.parametrize("row", CONSTANTS)
def test_the_page_gives_the_limit_that_the_code_has(row):
    for module, *names in map(str.split, CONSTANTS[row].split(";")):
        for value in (constant(module, name) for name in names):
            assert set(value.values() if isinstance(value, dict) else [value]) <= stated(row)


def test_no_row_is_overlooked():
    rows = [name for name in LIMITS if name not in ("Input", "---") and not name.startswith("**")]
    assert [name for name in rows if not name.startswith((*CONSTANTS, *WITHOUT_CONSTANT))] == []


def test_the_limits_that_are_part_of_a_schema_or_a_setting():
    schemas = [schema for tool in TOOLS for schema in tool.parameters["properties"].values()]
    assert {schema["maxLength"] for schema in schemas if "maxLength" in schema} == stated("A name, title")
    assert GUEST_MEGABYTES.default in stated("The store that")
    for row, limit, read in [
        ("A workspace's name", 64, lambda size: paths.workspace_name("a" * size)),
        ("A task", 100, lambda size: as_task({"turns": ["Hi."] * size}, ROOT)),
    ]:
        assert limit in stated(row) and read(limit)
        with pytest.raises(JackyError, match=str(limit)):
            read(limit + 1)
