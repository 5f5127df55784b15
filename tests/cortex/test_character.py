"""What the model is told of itself, the language of a reply, and its length."""

import pytest

from jacky_cortex.phrases import phrases
from jacky_cortex.turn.prompting import SPOKEN_REPLY_TOKENS

from harness.staged_cortex import Jacky

STORY = [f"Day {number} was wet. " for number in range(SPOKEN_REPLY_TOKENS)]


@pytest.fixture
def start(tmp_path):
    return lambda task=None, **settings: Jacky(tmp_path, settings, task or {}, "small")


def test_the_prompt_has_the_owners_name_and_manner_and_what_is_on_offer_now(start):
    jacky = start({"start": {"without": ["set_timer"]}}, name="Mo {0}", manner="dry and to the point")
    jacky.hear("How was your day?")
    system = jacky.prompts[0].system
    assert "You are Mo {0}," in system and "You are dry and to the point." in system
    assert "keep notes" in system and "timers" not in system


def test_typed_words_are_answered_in_their_own_language_and_spoken_ones_in_the_voices(start):
    jacky = start()
    assert jacky.hear("Stell einen Timer auf fünf Minuten.").said == "Ich habe einen Timer für 5 Minuten gestellt."
    assert jacky.hear("Timer, 2 Minuten").said.startswith("Ich habe")
    assert jacky.hear("Stell einen Timer auf drei Minuten.", transcript_id="a").said.startswith("I set")


def test_the_model_is_told_the_language_only_after_it_has_started_in_another(start):
    jacky = start()
    assert jacky.hear("Wie war dein Tag?", "Der war sehr ruhig.").said == "Der war sehr ruhig."
    turn = jacky.hear("Und was machst du morgen?", "I have no plans. Do you?")
    assert turn.passed == ["I have no plans.", "Do you?"] and len(turn.model_output) == 1
    told = [prompt.messages[-1].content.startswith(phrases("de").answer_in) for prompt in jacky.prompts]
    assert told == [False, False, True]


def test_it_does_not_stay_in_the_language_of_a_translation(start):
    jacky = start()
    jacky.hear("Put this in Spanish: I need Friday off.", "Necesito el viernes libre.")
    jacky.hear("That was a long day at the site.", "Espero que hayas podido terminar a tiempo.")
    told = [prompt.messages[-1].content.startswith(phrases("en").answer_in) for prompt in jacky.prompts]
    assert told == [False, False, True]


def test_a_typed_request_gets_room_and_a_cut_is_said(start):
    jacky = start()
    jacky.stream = lambda prompt, control: (piece for piece in STORY[: prompt.max_tokens])
    assert jacky.hear("Tell me a long story.").said.endswith(STORY[-1].strip())
    assert jacky.hear("Tell me a long story.", transcript_id="a").said.endswith("Shall I go on?")


def test_a_refrain_may_come_twice_and_a_loop_ends(start):
    assert start().hear("Sing me something.", "Hey ho. Off we go. " * 9).said == "Hey ho. Off we go. Hey ho. Off we go."
