import pytest

from jacky_common.tools import Outcome
from jacky_memory import settings


def test_remember_keeps_the_users_words_not_the_models(house):
    house.say("Bob lives in Kiel.")
    receipt = house.tool("remember", "Merk dir, dass seine Freundin Alice heißt.", fact="His friend is Alicia.")
    assert receipt.ok
    assert receipt.state == {"facts": ["Bobs Freundin heißt Alice."]}


def test_remember_that_means_the_turn_before(house):
    house.say("It takes two kicks to start the mower.")
    assert house.tool("remember", "Please remember that.", fact="that").ok
    assert house.facts() == ["It takes two kicks to start the mower."]


def test_a_question_is_not_remembered(house):
    assert (
        house.tool("remember", "Do you remember where Bob lives?", fact="Bob lives in Rome.").outcome is Outcome.FAILED
    )
    assert house.facts() == []


def test_while_off_remember_says_how_to_turn_it_on(house):
    house.settings.values[settings.ALLOWED.name] = False
    receipt = house.tool("remember", "Remember that I like tea.", fact="I like tea.")
    assert receipt.outcome is Outcome.FAILED
    assert "jacky memory enable" in receipt.summary


def test_search(house):
    house.teach("I own a boat.", "Bob lives in Kiel.")
    assert (
        house.tool("search_memory", "Search your memory for the boat.", query="boat").summary == "The user owns a boat."
    )
    assert house.tool("search_memory", "Search for llamas.", query="llamas").state == {"found": 0}


@pytest.mark.parametrize("words", ["Forget where Bob lives.", "Vergiss bitte, dass Bob in Kiel wohnt."])
def test_one_fact_is_forgotten_without_being_repeated(house, words):
    house.say("Bob lives in Kiel and likes chess.")
    receipt = house.tool("forget", words, about="Bob")
    assert (receipt.ok, house.facts()) == (True, ["Bob likes chess."])
    assert "Kiel" not in f"{receipt.summary} {receipt.state}"


@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("Forget everything.", []),
        ("Vergiss alles, was du über mich weißt.", []),
        ("Forget everything about Bob.", ["The user likes tea."]),
        ("Don't forget that Bob lives in Kiel.", ["The user likes tea."]),
    ],
)
def test_more_than_one_fact_or_no_clear_wish_needs_a_yes(house, words, left):
    house.teach("Bob lives in Kiel.", "I like tea.")
    assert house.tool("forget", words, about="it").outcome is Outcome.UNCONFIRMED
    assert len(house.facts()) == 2
    assert house.tool("forget", "Yes, go ahead.", confirmed=True, about="it").ok
    assert house.facts() == left


def test_forget_it_erases_nothing(house):
    house.teach("I like tea.")
    assert house.tool("forget", "Oh, forget it.", about="everything").outcome is Outcome.FAILED
    assert house.facts() == ["The user likes tea."]
