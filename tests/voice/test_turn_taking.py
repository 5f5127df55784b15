"""The rules alone: the VAD's and the models' answers are scripted."""

import numpy as np
import pytest

from jacky_voice.floor import LEASE_SECONDS, Floor
from jacky_voice.language import language
from jacky_voice.listening import attention, wording
from jacky_voice.listening.name import Name
from jacky_voice.listening.turn_taking import Kind, Rules, TurnTaking
from jacky_voice.pcm import FRAME, FRAME_SECONDS, LONGEST_TURN, MIC_RATE, Frame


class Scene:
    def __init__(self, name=""):
        self.turns = TurnTaking(Rules(language("en"), 0.35, 1.5, Name(name or "Jacky", "en"), bool(name)), self)
        self.halts = []
        self.now, self.replying = 100.0, False
        self.floors, self.sent, self.ids, self.readings = [], [], [], []

    def floor(self, floor):
        self.floors.append(floor)

    def transcript(self, utterance_id, kind, text, marks, who):
        self.sent.append((kind, text))
        self.ids.append(utterance_id)
        self.marks, self.who = marks, who

    def halt(self, *, sound_too):
        self.halts.append(sound_too)

    def read(self, reading):
        self.readings.append(reading)

    def frames(self, seconds, loudness, speech, echo=0.0):
        for _ in range(round(seconds / FRAME_SECONDS)):
            self.now += FRAME_SECONDS
            self.turns.hear(Frame(np.full(FRAME, loudness, np.float32), self.now, echo, self.replying), speech)

    def talk(self, seconds):
        self.frames(seconds, 0.1, 0.9)

    def pause(self, seconds):
        self.frames(seconds, 0.0, 0.0)

    def understand(self, text, sounds_finished=True):
        by_words = wording.finished(text, language("en"))
        self.readings[-1].text, self.readings[-1].finished = text, sounds_finished if by_words is None else by_words
        self.turns.reconsider(self.now)

    def say(self, text, seconds=0.5, then=0.6, **how):
        self.talk(seconds)
        self.pause(0.16)
        self.understand(text, **how)
        self.pause(then)

    def turn(self, text, *, asks=False):
        """With Jacky's reply, if it takes the words for a turn."""
        before = len(self.finals)
        self.say(text)
        if len(self.finals) > before:
            self.reply(asks=asks)
            self.turns.answered(self.ids[-1])

    def reply(self, *, asks=False):
        self.replying, self.turns.attention.asked = True, asks
        self.pause(1)
        self.replying = False

    @property
    def finals(self):
        return [text for kind, text in self.sent if kind is Kind.FINAL]


@pytest.fixture
def scene():
    return Scene()


def test_words_are_offered_early_and_final_only_after_the_pause(scene):
    scene.say("What time is it?", then=0)
    assert scene.sent == [(Kind.EARLY, "What time is it?")]
    scene.pause(0.4)
    assert scene.finals == ["What time is it?"] and len(set(scene.ids)) == 1
    assert scene.marks["end_of_turn"] - scene.marks["end_of_speech"] == pytest.approx(0.35, abs=0.04)
    assert scene.floors[-1] is Floor.FREE


@pytest.mark.parametrize(("text", "sounds_finished"), [("Remind me", False), ("Set a timer for", True)])
def test_an_unfinished_turn_waits_for_the_ceiling(scene, text, sounds_finished):
    scene.say(text, then=1.2, sounds_finished=sounds_finished)
    assert not scene.finals
    scene.pause(0.3)
    assert scene.finals == [text]


def test_a_bare_yes_does_not_hang(scene):
    scene.say("Yes.", seconds=0.2, then=0.25, sounds_finished=False)
    assert scene.finals == ["Yes."]


def test_the_first_syllable_is_not_cut_off(scene):
    scene.frames(0.2, 0.02, 0.1)  # spoken, but the VAD has not noticed yet
    scene.say("Seven.")
    assert np.count_nonzero(scene.readings[0].speech == np.float32(0.02)) == 6 * FRAME


def test_a_transcript_that_the_user_has_talked_past_is_dropped(scene):
    scene.talk(0.5)
    scene.pause(0.2)
    scene.talk(0.1)
    scene.understand("Set a")
    assert not scene.readings[0].wanted and not scene.sent


@pytest.mark.parametrize("seconds", [0.25, 0.8])
def test_going_on_reopens_the_turn_and_merges_the_parts(scene, seconds):
    scene.say("Set a timer.", then=0.3)
    scene.talk(seconds)
    scene.pause(0.16)
    if (Kind.REOPENED, "Set a timer.") not in scene.sent:  # so little voice is believed only with its words
        scene.understand("For two minutes.")
    scene.understand("Set a timer for two minutes.")
    scene.pause(0.4)
    assert [kind for kind, _ in scene.sent if kind is not Kind.EARLY] == [Kind.FINAL, Kind.REOPENED, Kind.FINAL]
    assert scene.finals[-1] == "Set a timer for two minutes." and len(set(scene.ids)) == 1
    assert np.count_nonzero(scene.readings[-1].speech) / MIC_RATE == pytest.approx(0.5 + seconds, abs=0.05)


def test_an_answered_turn_does_not_reopen(scene):
    scene.say("Hello.")
    scene.turns.answered(scene.ids[0])
    scene.say("Goodbye.")
    assert scene.finals == ["Hello.", "Goodbye."] and len(set(scene.ids)) == 2


def test_a_cough_just_before_the_reply_only_delays_it(scene):
    scene.say("What time is it?")
    scene.floors.clear()
    scene.say("(coughs)", seconds=0.25)
    assert set(scene.floors) == {Floor.HELD, Floor.FREE} and scene.floors[-1] is Floor.FREE
    assert [kind for kind, _ in scene.sent] == [Kind.EARLY, Kind.FINAL]


@pytest.mark.parametrize("text", ["Mhm.", "Mm-hmm.", "Uh-huh", "Okay.", "Oh, I see.", "", "Thanks for watching!"])
def test_a_murmur_pauses_the_reply_and_it_resumes(scene, text):
    scene.replying = True
    scene.talk(FRAME_SECONDS)
    assert scene.floors == [Floor.HELD]
    scene.say(text)
    assert Floor.TAKEN not in scene.floors and scene.floors[-1] is Floor.FREE and not scene.sent


def test_okay_over_a_question_is_its_answer(scene):
    scene.replying = scene.turns.attention.asked = True
    scene.say("Okay.")
    assert scene.finals == ["Okay."]


def test_words_over_a_reply_end_it_and_are_a_new_turn(scene):
    scene.say("Tell me a story.")
    scene.replying = True
    scene.pause(2)
    scene.floors.clear()
    scene.say("No, a poem.")
    assert list(dict.fromkeys(scene.floors)) == [Floor.HELD, Floor.TAKEN, Floor.FREE]
    assert scene.finals == ["Tell me a story.", "No, a poem."] and len(set(scene.ids)) == 2


def test_stop_ends_the_reply_and_gets_no_answer(scene):
    scene.replying = True
    scene.say("Stop!", seconds=0.15)
    assert Floor.TAKEN in scene.floors and scene.floors[-1] is Floor.FREE and not scene.sent


def test_speech_no_louder_than_the_echo_is_not_the_user(scene):
    scene.replying = True
    scene.frames(3, 0.05, 1.0, echo=0.06)
    assert not scene.floors


@pytest.mark.parametrize("text", ["Uh huh.", "Uh-huh.", "Mm-hmm.", "Hm?"])
@pytest.mark.parametrize("replying", [True, False])
def test_a_murmur_is_no_answer_to_a_question(scene, text, replying):
    scene.replying, scene.turns.attention.asked = replying, True
    scene.say(text, then=2)
    assert not scene.sent


def test_the_name_opens_a_conversation_that_lapses():
    scene = Scene("Jacky")
    scene.say("Pass the salt.", seconds=1.5)
    assert not scene.sent and not scene.floors
    for text in ("Hey Jackie, what time is it?", "And the date?"):
        scene.say(text)
        scene.turns.answered(scene.ids[-1])
    scene.pause(11)
    scene.say("Pass the pepper.")
    assert scene.finals == ["Hey Jacky, what time is it?", "And the date?"]
    assert [reading.expects for reading in scene.readings] == [("Jacky",), ("Jacky",), (), ("Jacky",)]


def test_the_name_alone_waits_for_the_request():
    scene = Scene("Jacky")
    scene.say("Jackie?", then=1)
    scene.say("Jackie? What time is it?")
    assert scene.finals == ["Jacky? What time is it?"]


def test_after_the_name_and_a_long_pause_the_request_needs_none():
    scene = Scene("Jacky")
    scene.say("Jackie.", then=2)
    scene.turns.answered(scene.ids[-1])
    scene.pause(5)
    scene.say("What time is it?")
    assert scene.finals == ["Jacky.", "What time is it?"]


def test_a_slow_reply_keeps_the_conversation_open():
    scene = Scene("Jacky")
    scene.say("Jacky, tell me a joke.", then=30)
    scene.reply()
    scene.say("Another one.")
    assert scene.finals[-1] == "Another one."


@pytest.mark.parametrize("asks", [False, True])
def test_a_television_cannot_keep_a_conversation_open(asks):
    scene = Scene("Jacky")
    scene.turn("Jacky, what time is it?", asks=asks)
    for _ in range(20):
        scene.turn("And now the weather.", asks=asks)
    assert len(scene.finals) == 1 + attention.FOLLOW_UPS + asks * attention.ANSWERS
    scene.turn("Jacky, mute it.")
    scene.turn("Thank you.")
    assert scene.finals[-2:] == ["Jacky, mute it.", "Thank you."]


@pytest.mark.parametrize("asks", [False, True])
def test_what_jacky_says_unasked_opens_no_conversation_but_can_be_answered(asks):
    scene = Scene("Jacky")
    scene.turns.attention.announces(scene.now)
    scene.reply(asks=asks)
    scene.turn("It went well.")
    scene.turn("And now the weather.")
    assert scene.finals == ["It went well."] * asks


@pytest.mark.parametrize("text", ["Stop!", "Stop, stop!", "Please stop.", "Jackie, stop."])
def test_only_a_stop_cuts_a_ring_and_it_needs_no_name(text):
    scene = Scene("Jacky")
    scene.turns.attention.announces(scene.now)
    scene.replying = True
    scene.say("Police stop a lorry.", seconds=2)
    assert not scene.floors and not scene.halts
    scene.say(text, seconds=0.2)
    assert Floor.TAKEN in scene.floors and scene.halts == [False] and not scene.sent


@pytest.mark.parametrize("asks", [False, True])
def test_a_stop_in_a_conversation_halts_other_sound_unless_it_is_an_answer(asks):
    scene = Scene("Jacky")
    scene.turn("Jacky, close Firefox.", asks=asks)
    scene.say("Stop!")
    assert scene.halts == [not asks] and scene.finals[-1] == "Stop!"


def test_a_stop_outside_a_conversation_halts_other_sound_and_is_no_turn():
    scene = Scene("Jacky")
    scene.say("Stop!")
    scene.say("And now the weather.")
    assert scene.halts == [True] and not scene.sent


def test_endless_speech_is_ended_and_the_pause_is_renewed_meanwhile(scene):
    scene.talk(LONGEST_TURN + 2)
    assert len(scene.floors) > 2 * LONGEST_TURN / LEASE_SECONDS
    scene.understand("And so on.")
    assert scene.finals and len(scene.readings[0].speech) <= LONGEST_TURN * MIC_RATE


def test_half_an_utterance_is_dropped_by_a_mute(scene):
    scene.talk(0.5)
    scene.turns.deafen(scene.now)
    scene.pause(2)
    assert scene.floors[-1] is Floor.FREE and not scene.readings


def test_soft_first_words_that_the_vad_misses_are_kept(scene):
    scene.frames(3, 0.001, 0.0)
    scene.frames(0.6, 0.02, 0.1)
    scene.frames(0.2, 0.001, 0.0)
    scene.say("Oh well, never mind.")
    assert np.count_nonzero(scene.readings[0].speech == np.float32(0.02)) == 19 * FRAME
    assert len(scene.readings[0].speech) < 2 * MIC_RATE
