"""The turn loop."""

import json
import stat

import pytest

from jacky_common.files import forgetting, paths
from jacky_common.tools import Tool
from jacky_cortex.backends.chat import ToolCall
from jacky_cortex.conversation.held_conversations import MAX_WORKSPACES
from jacky_cortex.phrases import phrases
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.turn.turn import Fault

from harness.staged_cortex import Jacky, call


@pytest.fixture
def start(tmp_path_factory):
    return lambda task=None, **settings: Jacky(tmp_path_factory.mktemp("pc"), settings, task or {})


def test_a_held_claim_gets_one_chance_to_come_true(start):
    jacky = start()
    turn = jacky.hear("Set a timer for two minutes.", "I've set the timer.", call("set_timer", seconds=120))
    assert [held.text for held in turn.held] == ["I've set the timer."]
    assert jacky.pc.state().timers == (120,)
    assert turn.said == "I set a timer for 2 minutes."


def test_a_model_that_only_lies_ends_in_a_plain_admission_and_the_lie_is_not_kept(start):
    jacky = start()
    assert jacky.hear("Set a timer for two minutes.", "I've set the timer.").said == "I haven't done that."
    assert len(jacky.prompts) == 2
    assert "I've set" not in str(jacky.history())


def test_the_second_chance_never_repeats_what_succeeded(start):
    jacky = start()
    timer = call("set_timer", seconds=60)
    again = call("set_timer", seconds=60, label="minute") + call("open_app", name="firefox")
    jacky.hear("Set a timer for one minute and open Firefox.", timer, again)
    assert (jacky.pc.state().timers, jacky.pc.state().apps) == ((60,), ("firefox",))


def test_a_failed_call_is_told_and_not_tried_again(start):
    jacky = start({"faults": [{"tool": "open_app", "error": "not responding"}]})
    turn = jacky.hear("Open Firefox.", call("open_app", name="firefox"))
    assert len(turn.receipts) == 1
    assert "not responding" in turn.said


def test_a_read_after_a_change_is_a_fresh_one(start):
    jacky = start({"start": {"volume": 40}})
    said = jacky.hear("Turn the volume up and tell me what the volume is.", call("set_volume", percent=50)).said
    assert said.count("50 percent") == 2


def test_a_sentence_that_goes_on_does_not_repeat_its_first_action(start):
    jacky = start()
    timer = call("set_timer", seconds=60)
    jacky.hear("Set a timer for one minute", timer, reopened=True)
    turn = jacky.hear("Set a timer for one minute and open Firefox.", timer + call("open_app", name="firefox"))
    assert (jacky.pc.state().timers, jacky.pc.state().apps) == ((60,), ("firefox",))
    assert turn.said == "I set a timer for 1 minute. I opened Firefox."


def test_the_window_rolls_and_keeps_calls_but_no_events(start):
    jacky = start(memory_max_turns=2)
    jacky.hear("Good morning.")
    jacky.hear("Mute the sound.", call("set_muted", muted=True))
    assert jacky.hear("Hello there!", direct=False).said == "Hello there!"
    jacky.hear("Thanks.")
    history = jacky.history()
    assert [m.content for m in history if m.role == "user"] == ["Mute the sound.", "Thanks."]
    assert [m.role for m in history[:4]] == ["user", "assistant", "tool", "assistant"]
    assert history[1].calls == (ToolCall("set_muted", {"muted": True}),)


def test_the_window_keeps_only_the_words_that_were_played(start):
    jacky = start()
    jacky.played = "I muted"
    jacky.hear("Mute the sound.", call("set_muted", muted=True))
    assert [m.content or m.calls[0].name for m in jacky.history()][1:] == ["set_muted", "succeeded", "I muted"]


def test_a_reopened_turn_leaves_no_trace(start):
    jacky = start()
    jacky.hear("Tell me", reopened=True)
    assert jacky.history() == ()


def test_the_window_is_on_disk_only_while_the_owner_wants_it(start, home):
    start().hear("I like tea.")
    assert not home.exists()
    start(memory_persist=True).hear("Mute the sound.", call("set_muted", muted=True))
    assert stat.S_IMODE(paths.window_file("home").stat().st_mode) == 0o600
    assert start(memory_persist=True).history()[1].calls[0].name == "set_muted"


def switch_persistence(jacky, on):
    jacky.settings.values["memory_persist"] = on
    jacky.conversations.held.setting_changed("memory_persist")


def test_a_plain_start_leaves_the_saved_window_and_switching_it_off_erases_every_copy(start, home):
    earlier = start(memory_persist=True)
    earlier.hear("I like tea.")
    earlier.hear("I like chess.", workspace="guest-ann")
    paths.write_private(paths.window_file("home").with_suffix(".json.unreadable"), "I like jazz.")
    saved = {file: file.read_bytes() for file in home.rglob("memory.json*")}
    jacky = start()
    jacky.conversations.held.store()
    assert jacky.history() == ()
    jacky.conversations.held.setting_changed("memory_max_turns")
    assert len(saved) == 3 and {file: file.read_bytes() for file in home.rglob("memory.json*")} == saved
    switch_persistence(jacky, False)
    assert not list(home.rglob("memory.json*"))


def test_switching_it_on_after_a_plain_start_adds_to_the_saved_window(start):
    start(memory_persist=True).hear("I like tea.")
    jacky = start()
    jacky.hear("I like chess.")
    switch_persistence(jacky, True)
    saved = json.loads(paths.window_file("home").read_text())["exchanges"]
    assert [exchange["request"] for exchange in saved] == ["I like tea.", "I like chess."]


@pytest.mark.parametrize("content", ["{", "[]", '{"format": 2}', '{"format": 1, "epoch": 0, "exchanges": [3]}'])
def test_an_unreadable_window_file_is_named_and_set_aside(start, content):
    paths.write_private(paths.window_file("home"), content)
    jacky = start(memory_persist=True)
    assert jacky.history() == ()
    assert "cannot be read" in jacky.warnings[0]
    assert paths.window_file("home").with_name("memory.json.unreadable").read_text() == content


def test_a_forgetting_empties_the_window_and_the_models_cache_even_if_it_was_missed(start):
    jacky = start(memory_persist=True)
    jacky.hear("My PIN is 4711.")
    old = paths.window_file("home").read_text()
    forgetting.advance("home")
    forgot = jacky.forgot
    assert jacky.history() == ()
    assert jacky.forgot == forgot + 2  # for talk and for recollection
    paths.write_private(paths.window_file("home"), old)
    assert start(memory_persist=True).history() == ()
    assert "4711" not in paths.window_file("home").read_text()
    assert json.loads(old)["format"] == 1


def test_workspaces_share_neither_window_nor_cache(start):
    jacky = start()
    jacky.hear("My PIN is 4711.")
    forgot = jacky.forgot
    jacky.hear("What is the PIN?", workspace="guest")
    assert "4711" not in str(jacky.prompts[-1])
    assert jacky.forgot == forgot + 2  # for talk and for recollection


def test_memory_and_history_give_way_and_never_overflow_the_context(start):
    jacky = start(memory_max_turns=50)
    jacky.context_tokens = 3000
    jacky.reminder = Reminder("- likes tea", tuple(f"memory {n} " + "ü" * 300 for n in range(20)))
    for number in range(12):
        assert not jacky.hear(f"Story {number}: " + "and so on " * 60).fault
    assert all(jacky.count(prompt) + prompt.max_tokens <= 3000 for prompt in jacky.prompts)
    assert "memory 0" in jacky.prompts[-1].messages[-1].content
    assert "likes tea" in jacky.prompts[-1].facts


def test_a_request_that_cannot_fit_is_refused_and_not_kept(start):
    jacky = start()
    jacky.context_tokens = 2000
    turn = jacky.hear("word " * 1500)
    assert (turn.fault, turn.said) == (Fault.BAD_REQUEST, "")
    assert jacky.history() == ()


def test_the_longest_silent_guest_makes_room_but_never_the_owner(start):
    jacky = start()
    jacky.hear("I like tea.")
    for number in range(MAX_WORKSPACES):
        jacky.hear(f"I am guest {number}.", workspace=f"guest{number}")
    for workspace, remembered in [("guest1", True), ("home", True), ("guest0", False)]:
        jacky.hear("Hello.", workspace=workspace)
        assert (len(jacky.prompts[-1].messages) > 1 + 2 * len(phrases("en").opening)) is remembered


@pytest.mark.parametrize(
    ("language", "question", "answer"),
    [
        (
            "en",
            "Hey Jacky, what can you do?",
            "I can open apps, change the volume, set timers, keep your alarms",
        ),
        (
            "de",
            "Was kannst du alles?",
            "Ich kann Programme öffnen, die Lautstärke ändern, Timer stellen, Wecker",
        ),
    ],
)
def test_asked_what_it_can_do_it_names_the_tools_on_offer(start, language, question, answer):
    jacky = start({"start": {"without": ["media"]}}, language=language)
    assert jacky.hear(question, "As an AI, nothing.").said.startswith(answer)
    assert jacky.hear("What can you do with two eggs?", "An omelette.").said == "An omelette."
    assert len(jacky.hear(question).passed) == 1


@pytest.mark.parametrize(
    ("question", "count", "ending"),
    [
        ("What can you do?", 2, "and chat with you. My extra tools are: search emails, list unread emails."),
        ("What can you do?", 40, ", and 32 more."),
        ("Was kannst du alles?", 40, ", und 32 weitere."),
        ("¿Qué sabes hacer?", 40, ", y 32 más."),
    ],
)
def test_asked_what_it_can_do_it_names_added_tools_too(start, question, count, ending):
    names = ["search_emails", "list_unread_emails", "switch_lamp", "open_gate", "send_email", "go_to", "lock_door"]
    names += [f"set_valve_{number}" for number in range(33)]
    assert start({"tools": [Tool(name=name) for name in names[:count]]}).hear(question).said.endswith(ending)
