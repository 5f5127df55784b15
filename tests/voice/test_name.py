"""The spellings are Whisper's, of synthetic speech, and model-written ones like them."""

import pytest

from jacky_voice.listening.name import Name


@pytest.mark.parametrize(
    ("language", "heard", "meant"),
    [
        ("en", "Jackie, what time is it?", "Jacky, what time is it?"),
        ("en", "Jacqui set a timer", "Jacky set a timer"),
        ("en", "Okay Jacki mute it.", "Okay Jacky mute it."),
        ("en", "Jack E. Mute it.", "Jacky. Mute it."),
        ("en", "Good morning, Jackie! Any news?", "Good morning, Jacky! Any news?"),
        ("en", "It is loud. Turn it down Jackie.", "It is loud. Turn it down, Jacky."),
        ("en", "What time is it? Jackie?", "What time is it? Jacky?"),
        ("en", "My PIN is 1234. Hey Jackie, mute it.", "Hey Jacky, mute it."),
        ("en", "Jackie, note that Jackie called.", "Jacky, note that Jackie called."),
        ("de", "Dschäcki, wie spät ist es?", "Jacky, wie spät ist es?"),
        ("de", "Hallo Tschecki", "Hallo Jacky"),
        ("de", "Mach leiser, Jeki.", "Mach leiser, Jacky."),
        ("de", "Ja, key, stell einen Timer.", "Jacky, stell einen Timer."),
    ],
)
def test_any_spelling_calls_and_only_what_is_for_jacky_is_passed_on(language, heard, meant):
    address = Name("Jacky", language).address(heard, needed=True)
    assert (address.calls, address.text) == (True, meant)


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    "heard",
    [
        *("Take your jacket.", "Jack is back.", "That is tacky.", "Check it.", "Lucky!", "Jockey, ride!", "Yucky."),
        *("Tell Jackie that I am late.", "Nimm die Jacke.", "Check e-mail.", "Hijack it.", "", "...", "東京"),
    ],
)
def test_a_word_that_is_only_similar_or_a_mention_calls_nobody(language, heard):
    assert not Name("Jacky", language).address(heard, needed=True).calls


@pytest.mark.parametrize(
    ("name", "heard"), [("Kira", "Keira"), ("Phoebe", "Feeby"), ("Mr Robot", "Mister Robot"), ("R2D2", "R2-D2")]
)
def test_a_new_name_takes_the_old_ones_place(name, heard):
    renamed = Name(name, "en", also="Computer")
    for call in (heard, "Computer"):
        assert renamed.address(f"{call}, mute it.", needed=True).text == f"{name}, mute it."
    assert not renamed.address("Jacky, mute it.", needed=True).calls


def test_in_a_conversation_a_friend_of_that_name_keeps_her_spelling():
    name = Name("Jacky", "en")
    for heard in ("Jackie is my sister.", "Remind me to call Jackie."):
        assert name.address(heard, needed=False).text == heard
    assert name.address("Yes, Jackie.", needed=False).text == "Yes, Jacky."
