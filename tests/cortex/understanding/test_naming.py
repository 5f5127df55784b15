import pytest

from jacky_cortex.understanding.naming import without_name

from harness.staged_cortex import Jacky


@pytest.mark.parametrize(
    ("request_", "rest"),
    [
        ("Max, mute it.", "mute it."),
        ("max mute it", "mute it"),
        ("Hey Max! Mute it.", "Hey, Mute it."),
        ("Is it muted, Max?", "Is it muted?"),
        ("Mute it. Max?", "Mute it."),
        ("yes max", "yes"),
        ("Max, note that Max called.", "note that Max called."),
    ],
)
def test_a_call_by_name_is_left_out(request_, rest):
    assert without_name(request_, "Max") == rest


@pytest.mark.parametrize("text", ["Max?", "Set the volume to max.", "Note: phone Max", "Max's list", "max.org", ""])
def test_any_other_use_of_the_name_stays(text):
    assert without_name(text, "Max") == without_name(text, "") == text


@pytest.mark.parametrize("name", ["Jacky", "Kira", "Mr Robot"])
def test_the_name_that_the_owner_gave_is_no_part_of_a_wish_or_a_yes(tmp_path, name):
    jacky = Jacky(tmp_path, {"name": name}, {"start": {"apps": ["spotify"]}}, "small")
    for text in ("{}, set a timer for two minutes.", "Close Spotify, {}.", "{}, yes.", "I want to make a note."):
        jacky.hear(text.format(name))
    jacky.hear(f"{name} needs a new microphone")
    assert [(timer.seconds, timer.label) for timer in jacky.pc.timers.pending] == [(120, "")]
    assert (jacky.pc.state().apps, *jacky.pc.state().notes.values()) == ((), f"{name} needs a new microphone")
