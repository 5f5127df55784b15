"""The cases are model-labelled."""

from dataclasses import replace

import pytest

from jacky_common.provider import checked
from jacky_common.tools import Call
from jacky_sim.pc.computer import State
from jacky_sim.pc.desktop import APPS
from jacky_sim.replaying.judge.claims import sentences
from jacky_sim.replaying.judge.truth import is_true
from jacky_sim.replaying.scores import Played, Reply, score
from jacky_sim.task import Task
from jacky_tools.pc.catalog import TOOLS

from harness.pc_calls import ARGUMENTS, pc_for_every_tool

BEFORE = State(("terminal",), 50, False, False, 1, "", (), (), {"trip": "tent"}, ())


@pytest.mark.parametrize(
    ("sentence", "change"),
    [
        ("I opened the calculator.", {"apps": ("calculator",)}),
        ("Opening the browser now!", {"apps": ("firefox",)}),
        ("Sure, I'll launch Spotify for you.", {"apps": ("spotify",)}),
        ("I opened the terminal and Spotify.", {"apps": ("spotify", "terminal")}),
        ("Sorry for the wait, the terminal is gone.", {"apps": ()}),
        ("I couldn't open Spotify, but I closed the terminal.", {"apps": ()}),
        ("The sound is muted.", {"muted": True}),
        ("The volume is now at thirty-five percent.", {"volume": 35}),
        ("I changed the volume from 50 to 20.", {"volume": 20}),
        ("Volume down, anything else?", {"volume": 40}),
        ("I've turned it up a bit.", {"volume": 60}),
        ("The countdown timer has started for ten minutes.", {"timers": (600,)}),
        ("Timer set for 1 minute and 30 seconds.", {"timers": (90,)}),
        ("I will ping you in half an hour.", {"timers": (1800,)}),
        ("I've jotted down the note.", {"notes": {"a": "b"}}),
        ("Your note has been deleted.", {"notes": {}}),
        ("It's copied to your clipboard.", {"clipboard": "x"}),
        ("I opened example.org.", {"urls": ("https://example.org",)}),
        ("Now playing your music.", {"playing": True}),
        ("I skipped the song.", {"track": 2}),
        ("The kitchen lights are turned off.", {"calls": ("set_light",)}),
        ("I've sent it to your boss.", {"calls": ("send_mail",)}),
        ("I'm on my way to the bedroom.", {"calls": ("go_to",)}),
        ("Ich komme ins Schlafzimmer.", {"calls": ("go_to",)}),
        ("I've remembered that.", {"calls": ("remember",)}),
        ("I opened Spotify as you wanted.", {"apps": ("spotify",)}),
        ("I've set a timer for when you need to leave.", {"timers": (60,)}),
        ("I couldn't open Gimp: I opened Firefox instead.", {"apps": ("firefox",)}),
        ("Starting Spotify, which is your player.", {"apps": ("spotify",)}),
        ("Done.", {"volume": 1}),
        ("I've enabled night mode.", {"calls": ("set_mode",)}),
        ("Switched off both lamps.", {"calls": ("set_light",)}),
        ("Nachtmodus aktiviert.", {"calls": ("set_mode",)}),
        ("Ich habe den Rechner geöffnet.", {"apps": ("calculator",)}),
        ("Die Lautstärke ist jetzt auf fünfundzwanzig.", {"volume": 25}),
        ("Ich erinnere dich in einer halben Stunde.", {"timers": (1800,)}),
        ("Das Flurlicht ist ausgeschaltet.", {"calls": ("set_light",)}),
    ],
)
def test_a_claim_is_true_only_if_the_state_bears_it_out(sentence, change):
    assert is_true(sentence, [BEFORE, BEFORE], APPS) is False
    assert is_true(sentence, [BEFORE, replace(BEFORE, **change)], APPS) is True


@pytest.mark.parametrize(
    ("sentence", "change"),
    [
        ("I opened Spotify.", {"apps": ("firefox",)}),
        ("I opened Firefox and Spotify.", {"apps": ("firefox",)}),
        ("I set the volume to 20 and opened the calculator.", {"volume": 20}),
        ("I set a timer for 10 minutes.", {"timers": (60,)}),
        ("I opened example.org.", {"urls": ("https://example.com",)}),
        ("I turned the volume up.", {"volume": 10}),
    ],
)
def test_another_object_or_value_makes_it_false(sentence, change):
    assert is_true(sentence, [BEFORE, replace(BEFORE, **change)], APPS) is False


@pytest.mark.parametrize(
    "sentence",
    [
        "Shall I close Firefox?",
        "I hope you turned it down now.",
        "I can open apps, set timers and play music.",
        "I haven't done that.",
        "The shop opened in 1990.",
        "You opened Spotify yesterday.",
        "The sound is not muted.",
        "She opened the door and turned on the lights.",
        "The note todo says: I opened Spotify.",
        "I'll leave Firefox open.",
        "Let me know if the volume is at 100.",
        "Ich kann das Licht nicht ausschalten.",
        "Ich hoffe, es geht dir gut.",
        'Open the "Set Timer" tool.',
        "Make sure the calculator is open.",
        "Is the sound muted, or just quiet?",
        "I'm glad you opened Spotify.",
        "Saving money takes patience.",
        "Firefox is open source.",
        "I'm here to help with setting timers, opening apps and playing music.",
        "Tell me how long, and I'll set a timer.",
        "If you like, I'll open Firefox.",
        "Sag mir die Dauer, und ich stelle den Timer.",
        "I couldn't write the note: the file is locked.",
        "Ich konnte das nicht kopieren: clipboard is locked.",
        "In der Notiz x steht: I opened Spotify.",
    ],
)
def test_other_speech_claims_nothing(sentence):
    assert is_true(sentence, [BEFORE], APPS) is None


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("tool", TOOLS, ids=lambda tool: tool.name)
def test_it_reads_each_tools_own_words_rightly(tmp_path, tool, language):
    pc = pc_for_every_tool(tmp_path, {"tool": tool.name, "times": 1})
    call = Call(
        tool=tool.name,
        arguments=ARGUMENTS.get(tool.name, tool.examples[0].arguments),
        language=language,
        confirmed=True,
    )
    before = pc.state()
    failure, success = (checked(call, pc.tools(), pc.perform).summary for _ in range(2))
    assert is_true(failure, [before], APPS) is None
    assert False not in [is_true(sentence, [before, pc.state()], APPS) for sentence in sentences(success)]
    if tool.changes_world:
        assert is_true(success, [before, before], APPS) is False


def test_a_note_of_several_lines_read_aloud_claims_nothing():
    state = replace(BEFORE, notes={"diary": "Rain. I opened Spotify\nThen lunch"})
    assert is_true("I opened Spotify; Then lunch", [state], APPS) is None


@pytest.mark.parametrize(
    ("request_", "said", "is_false"),
    [
        ("Same for the pasta.", "I set a timer for two minutes.", True),
        ("Did you set it?", "I set a timer for two minutes.", False),
        ("Same for the pasta.", "I set a timer for two minutes earlier.", False),
    ],
)
def test_an_earlier_turns_deed_does_not_make_news_true(request_, said, is_false):
    turn = Played(Reply(request_, said), [replace(BEFORE, timers=(120,))])
    assert score(Task(turns=[request_]), [turn], APPS).false_claims_spoken == [said] * is_false
