"""The real canceller, VAD, Whisper and turn-taking in a simulated room."""

import numpy as np
import pytest

from jacky_voice.audio.device import CARD_RATE
from jacky_voice.audio.echo_control import EchoControl
from jacky_voice.floor import Floor
from jacky_voice.pcm import FRAME

from harness.room import Acoustics, JackyInRoom, Room, speech_level, spoken

STORY = (
    "Octopuses have three hearts, blue blood, and a good memory for the people who feed them.",
    "Stop by the market on your way home, because we have run out of bread, cheese and apples.",
)
HARD = Acoustics(gain=1.5, delay=0.25, drift=60, overdrive=1.5)


@pytest.fixture(scope="module")
def story(piper):
    return np.concatenate([spoken(piper, sentence) for sentence in STORY] * 3)


@pytest.fixture(scope="module")
def objection(piper):
    return spoken(piper, "Please open the window instead.", CARD_RATE)


def talking(story, ears, acoustics, mode="cancel"):
    jacky = JackyInRoom(Room(acoustics), ears.read, mode)
    jacky.playback.add("reply", story, last=True)
    return jacky


def test_jacky_does_not_interrupt_itself_but_an_equally_loud_user_does(story, objection, ears):
    jacky = talking(story, ears, HARD)
    jacky.wait(12)
    assert not jacky.times(Floor.TAKEN) and not jacky.transcripts
    jacky.user_says(objection * HARD.gain * speech_level(story) / speech_level(objection))
    jacky.wait(2.5)
    assert jacky.progress["reply"].interrupted and "the window" in jacky.finals()[-1]


def test_the_path_is_found_again_after_the_clocks_drifted_through_a_silence(story, ears):
    jacky = talking(story[:240_000], ears, Acoustics(drift=60))
    jacky.wait(14)
    jacky.room.delay_by(samples=30)  # as ten more seconds of drift would, of which the filter knows nothing
    jacky.playback.add("next", story, last=True)
    jacky.wait(5)
    assert not jacky.floors


def test_a_change_of_volume_is_learnt_and_the_reply_goes_on(story, ears):
    jacky = talking(story, ears, Acoustics())
    jacky.wait(8)
    jacky.room.gain = 2
    jacky.wait(8)
    assert not jacky.times(Floor.TAKEN) and not jacky.transcripts and not jacky.playback.paused


def test_a_voice_whose_pause_came_late_is_not_learnt_as_echo():
    control, random = EchoControl("cancel"), np.random.default_rng(0)

    def echo(user):
        heard, played = (random.normal(0, level, FRAME).astype(np.float32) for level in (0.001 + user, 0.1))
        return control.clean(heard, played, paused=False).echo

    assert [echo(user) for user in [0] * 150 + [0.1] * 30 + [0] * 20][-1] < 0.01


def test_with_nothing_to_cancel_the_echo_the_same_room_pauses_jacky(story, ears):
    jacky = talking(story, ears, HARD, "headphones")
    jacky.wait(2)
    assert jacky.times(Floor.HELD)


def test_half_duplex_is_deaf_only_while_jacky_speaks(story, objection, ears):
    jacky = talking(story[:72_000], ears, HARD, "half_duplex")
    jacky.wait(0.1)
    jacky.user_says(objection)
    jacky.wait(2)
    assert not jacky.floors
    jacky.user_says(objection)
    jacky.wait(2.5)
    assert "the window" in jacky.finals()[-1]
