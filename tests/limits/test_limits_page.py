"""Each constant behind a row of docs/limits.md is among that row's numbers."""

import re
from pathlib import Path

import pytest

import jacky_perception
from jacky_common import provider, wordings
from jacky_common import settings as common_settings
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.link import relay
from jacky_console.commands import agenda, guard, plan
from jacky_console.commands.memory_verbs import changing, files
from jacky_console.graph import wav_turn
from jacky_console.launcher import launch_file, substitutions
from jacky_console.page import capabilities, gate, live, replays
from jacky_console.page import server as page_server
from jacky_console.page.routes import memory, talk
from jacky_console.terminal import utterance
from jacky_cortex import cortex_node
from jacky_cortex.backends import server as backends_server
from jacky_cortex.conversation import held_conversations, turn_queue
from jacky_cortex.guard import judge
from jacky_cortex.ros import jobs, providers, unkept_turns
from jacky_cortex.turn import calling, sentences, turn
from jacky_cortex.understanding import cuts, planner, ranking, usage
from jacky_cortex.understanding import reading as understanding_reading
from jacky_memory.curation import archive, verbs
from jacky_memory.extraction import reading as extraction_reading
from jacky_memory.facts import lines
from jacky_memory.fleet import front
from jacky_memory.heads import lessons
from jacky_memory.recall import search
from jacky_memory.ros import worker
from jacky_memory.settings import GUEST_MEGABYTES
from jacky_memory.steering import steering
from jacky_memory.store import records as store_records
from jacky_memory.store import self_description
from jacky_memory.wordings import phrasebook
from jacky_perception.bodies import skeleton
from jacky_perception.camera import pictures
from jacky_perception.sources import clip, folder
from jacky_sim import recorder_node, task
from jacky_sim.recording import bags
from jacky_sim.replaying import replay
from jacky_sim.task import as_task
from jacky_tools.agenda import store as agenda_store
from jacky_tools.connections import records as connections_records
from jacky_tools.connections import switchboard
from jacky_tools.house import changes
from jacky_tools.mcp_servers import definitions, session
from jacky_tools.notes import store as notes_store
from jacky_tools.pc import catalog
from jacky_tools.pc.catalog import TOOLS
from jacky_tools.timers import store as timers_store
from jacky_voice import listener_node, pcm, recordings
from jacky_voice.audio import playback
from jacky_voice.profiles import matching
from jacky_voice.profiles import store as profiles_store
from jacky_voice.speaking import narration

ROOT = Path(__file__).parents[2]
CELLS = (line.split("|") for line in (ROOT / "docs" / "limits.md").read_text("utf-8").splitlines())
LIMITS = {cells[1].strip(): cells[2] for cells in CELLS if len(cells) == 5}
UNITS = {"KB": (1024,), "MB": (10**6, 2**20), "megapixels": (10**6,), "minutes": (60,), "days": (86_400,)}

CONSTANTS = {
    "A message:": [turn.LONGEST_REQUEST, utterance.MAX_CHARACTERS],
    "The part of it": [understanding_reading.READ_WORDS, cuts.MAX_PIECES],
    "Waiting messages": [turn_queue.MAX_WAITING],
    "Wishes": [planner.MAX_WISHES, calling.MAX_CALLS],
    "Examples": [usage.MAX_EXAMPLES, ranking.MAX_TAUGHT],
    "`jacky plan`": [plan.MAX_MEGABYTES, plan.MAX_TOOLS],
    "Conversations": [held_conversations.MAX_WORKSPACES],
    "`cortex/set_window`": [cortex_node.MAX_HISTORY],
    "Receipts of an event": [cortex_node.MAX_RECEIPTS, cortex_node.RECEIPT_CHARACTERS],
    "A `generate` goal": [jobs.LONGEST_GOAL, jobs.MAX_JOBS],
    "A model server": [backends_server.LONGEST_EVENT, backends_server.EVENTS_PER_TOKEN],
    "A sentence from": [sentences.LONGEST],
    "A sentence to judge": [judge.MAX_SENTENCE_CHARACTERS],
    "A reply, a request": [judge.MAX_REPLY_CHARACTERS, judge.MAX_SENTENCES],
    "What comes with": [judge.MAX_RECEIPTS, judge.MAX_EARLIER, judge.MAX_TOOLS],
    "`jacky guard check`": [guard.MAX_MEGABYTES],
    "A call's arguments": [provider.MAX_ARGUMENT_CHARACTERS],
    "Waiting calls": [provider.MAX_WAITING],
    "A call's time": [providers.CALL_SECONDS],
    "The agenda": [agenda_store.MAX_ENTRIES, agenda.MAX_MEGABYTES],
    "Timers": [catalog.MAX_TIMER_SECONDS, timers_store.MAX_TIMERS],
    "Notes": [notes_store.MAX_BYTES, notes_store.MAX_NOTES],
    "Connections": [connections_records.MAX_CONNECTIONS, session.MAX_TOOLS, switchboard.MAX_ALLOWED],
    "A server's description": [definitions.LONGEST_DESCRIPTION],
    "A moving device": [changes.MOVING_SECONDS],
    "Voice profiles": [profiles_store.MAX_PROFILES, profiles_store.LONGEST_NAME, matching.LEAST_SECONDS],
    "A spoken turn": [pcm.LONGEST_TURN],
    "A sound file": [wav_turn.MAX_MEGABYTES, wav_turn.MAX_CHANNELS, wav_turn.LOWEST_RATE, wav_turn.HIGHEST_RATE],
    "Waiting recordings": [recordings.MAX_RECORDINGS],
    "Frames on": [pcm.FRAME, listener_node.MAX_FRAMES],
    "Text on": [narration.LONGEST_SENTENCE, narration.LONGEST_REPLY],
    "Sound on": [playback.LONGEST_QUEUE, playback.MAX_PIECES, playback.MAX_TURNS],
    "A picture": [jacky_perception.MAX_PIXELS, pictures.MAX_ELONGATION, folder.MAX_BYTES],
    "Skeletons in a frame": [skeleton.MAX_PEOPLE],
    "A skeleton CSV": [clip.LONGEST_LINE, clip.HEADING_LINES],
    "Calls to the parameters": [relay.MAX_CALLS],
    "Its health": [relay.MAX_TROUBLES, relay.LONGEST_TROUBLE],
    "A turn in": [store_records.MAX_TURN, store_records.MAX_NAME],
    "What is read for facts": [extraction_reading.MAX_READ],
    "A fact in": [store_records.MAX_FACT],
    "`recall`": [search.MAX_QUERY, search.MAX_HITS],
    "A fact list": [lines.MAX_LINES, changing.MAX_LIST_MEGABYTES],
    "An import": [archive.MAX_MEGABYTES, files.MAX_PIPED_MEGABYTES, lines.MAX_LINES],
    "`memory/curate`": [verbs.MAX_ARGUMENTS],
    "`memory/weigh`": [steering.MAX_REPLIES],
    "The self-description": [self_description.LIMIT, self_description.REVISIONS],
    "Lessons": [lessons.MAX_LESSONS, lessons.MAX_TEXT],
    "Waiting requests to memory": [worker.MAX_WAITING],
    "Turns that wait": [unkept_turns.MAX_TURNS, unkept_turns.KEPT_SECONDS],
    "A robot's request": [front.MAX_REQUEST_BYTES, front.MAX_WAITING],
    "A request's body": [gate.MAX_BODY_MEGABYTES, gate.MAX_IMPORT_MEGABYTES],
    "Rate of requests": [gate.REQUESTS_A_SECOND, gate.BURST],
    "Open at once": [page_server.MAX_CONNECTIONS, gate.MAX_OPEN],
    "A message to a socket": [page_server.MAX_SOCKET_MESSAGE],
    "A replay": [replays.MAX_SECONDS],
    "Unanswered": [talk.MAX_WAITING],
    "What a guest's edit": [memory.MAX_GUEST_ADDS],
    "Updates that": [live.MAX_BACKLOG],
    "Guests' links": [capabilities.MAX_GUESTS],
    "A setting": [common_settings.MAX_TEXT],
    "A settings file": [common_settings.MAX_FILE_BYTES],
    "A launch file": [
        launch_file.LARGEST_FILE,
        launch_file.MAX_INCLUDES,
        launch_file.MAX_NODES,
        substitutions.LONGEST,
        substitutions.DEEPEST,
    ],
    "A task": [task.MAX_BYTES, task.MAX_VALUES],
    "`jacky replay`": [replay.MAX_TASKS, bags.MAX_BYTES],
    "A flag's note": [recorder_node.MAX_NOTE],
    "Your wordings": [phrasebook.MAX_LESSONS, wordings.MAX_WORDS],
}
"""The start of a row, and the constants behind it."""
WITHOUT_CONSTANT = ("A name, title", "The store that", "A workspace's name", "Rate of pictures", "`--wait`", "A burst")


def stated(row):
    limit = next(limit for name, limit in LIMITS.items() if name.startswith(row))
    amounts = re.findall(r"(\d+(?:,\d{3})*) ?(\w*)", limit)
    return {int(digits.replace(",", "")) * size for digits, unit in amounts for size in (1, *UNITS.get(unit, ()))}


@pytest.mark.parametrize("row", CONSTANTS)
def test_the_page_gives_the_limit_that_the_code_has(row):
    for value in CONSTANTS[row]:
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
