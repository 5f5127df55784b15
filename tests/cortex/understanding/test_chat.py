"""A wish with chat around it, and a command that is only talked about."""

import pytest

from jacky_cortex.phrases import phrases

from harness.staged_cortex import call


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("The dog has chewed through another one, add a new lead to my shopping list.", "write_note"),
        ("Wow, that guitar solo gave me goosebumps, go back to the previous track.", "media"),
        ("Bring the volume down to 25, the neighbours have been very patient with us.", "set_volume"),
        ("Set a timer for four minutes, I always let my tea stew.", "set_timer"),
        ("Mir brummt heute der Schädel, stell die Lautstärke auf 20.", "set_volume"),
    ],
)
def test_chat_does_not_drown_a_wish(start, text, wanted):
    assert [wish.tool for wish in start().hear(text).plan if wish.is_call] == [wanted]


@pytest.mark.parametrize(
    "text",
    [
        "Dad's last words every night were the same. Set your alarm for six.",
        "I nearly said, set the volume to 20, and then thought better of it.",
        "The way these assistants work is, you say, set a timer for five minutes, and they count down.",
        "Every morning it's the same, I make a coffee, open Firefox, and lose an hour.",
        "Soft eggs are no mystery, boil the water, start a six minute timer, then straight into ice.",
        "The heating's on far too low. Turn it up a bit.",
        "My phone won't stop buzzing, mute it.",
        "What a racket, set the volume to 20, no wait, don't.",
        "What a racket, in ten minutes, set the volume to 20.",
    ],
)
def test_a_command_that_is_quoted_taken_back_put_off_or_about_something_else_changes_nothing(start, text):
    jacky = start()
    before = jacky.pc.state()
    turn = jacky.hear(text)
    assert jacky.pc.state() == before
    assert not any(receipt.changes_world for receipt in turn.receipts)


def test_words_that_the_wish_points_to_are_no_chat(start):
    jacky = start()
    jacky.hear("Put milk on the shopping list.", call("write_note", title="shopping", text="milk"))
    turn = jacky.hear("Oh and bin bags, stick those on there too.")
    assert "those" not in [wish.arguments.get("text") for wish in turn.plan]


def test_an_entry_keeps_its_time_and_title_from_the_other_clause(start):
    (wish,) = start().hear("Am 8. Mai um drei ist Kaffeetrinken bei Oma, mach einen Termin draus").plan
    assert wish.arguments["at"].endswith("05-08T15:00") and "Oma" in wish.arguments["title"]


def test_a_wish_that_opens_its_sentence_needs_no_yes(start):
    text = "Turns out I never even switched the washer on. Scrap the laundry timer, I'll do it tomorrow."
    assert [wish.tool for wish in start().hear(text).plan if wish.is_call] == ["cancel_timer"]


@pytest.mark.parametrize(
    "text",
    [
        "Oof, that's a bit much for my poor head actually, bring it down some.",
        "Hey Jacky, finally home. Get Spotify up for me, would you?",
    ],
)
def test_a_bare_yes_to_a_wish_that_was_missed_is_not_said(start, text):
    turn = start().hear(text, "Sure thing!")
    assert (turn.said, turn.receipts) == (phrases("en").not_done, [])


def test_a_bare_yes_to_a_question_is_said(start):
    assert start().hear("Do you like cats?", "Of course!").said == "Of course!"
