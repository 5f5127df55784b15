import pytest

from jacky_common.tools import Outcome
from jacky_memory import settings
from jacky_memory.curation import tools


def test_what_is_remembered_keeps_its_words_and_is_filed_by_its_conversation(house):
    house.say("Bob has a crush on Alice.")
    assert house.tool("remember", fact="She likes jazz").state == {"facts": ["She likes jazz"]}
    house.extract()
    assert house.remind("What does Alice like?")[0] == "Alice: She likes jazz"


def test_a_question_is_not_remembered(house):
    assert house.tool("remember", fact="Where does Bob live?").outcome is Outcome.FAILED
    assert house.facts() == []


def test_while_off_remember_and_search_say_how_to_turn_it_on(house):
    house.settings.values[settings.ALLOWED.name] = False
    receipt = house.tool("remember", fact="I like tea.")
    assert receipt.outcome is Outcome.FAILED
    withheld = {each.tool.name: each for each in tools.withheld(house.memory)}
    assert withheld.keys() == {"search_memory", "learn_wording", "unlearn_wording"}
    search = withheld["search_memory"]
    assert "jacky memory enable" in receipt.summary and "jacky memory enable" in search.reasons["en"]


def test_search(house):
    house.teach("I own a boat.", "Bob lives in Kiel.")
    assert house.tool("search_memory", query="boat").summary == "The user owns a boat."
    assert house.tool("search_memory", query="llamas").state == {"found": 0}


@pytest.mark.parametrize("about", ["where Bob lives", "that Bob lives in Kiel"])
def test_one_fact_is_forgotten_without_being_repeated(house, about):
    house.teach("Bob lives in Kiel. Bob likes chess.")
    receipt = house.tool("forget", about=about)
    assert (receipt.ok, house.facts()) == (True, ["Bob likes chess."])
    assert "Kiel" not in f"{receipt.summary} {receipt.state}"


@pytest.mark.parametrize(
    ("about", "left"),
    [
        ("everything", []),
        ("alles, was du über mich weißt", []),
        ("everything about Bob", ["The user likes tea."]),
        ("Bob", ["The user likes tea."]),
    ],
)
def test_more_than_one_fact_needs_a_yes(house, about, left):
    house.teach("Bob lives in Kiel.", "I like tea.")
    assert house.tool("forget", about=about).outcome is Outcome.UNCONFIRMED
    assert len(house.facts()) == 2
    assert house.tool("forget", confirmed=True, about=about).ok
    assert house.facts() == left


def test_forget_it_erases_nothing(house):
    house.teach("I like tea.")
    assert house.tool("forget", about="it").outcome is Outcome.FAILED
    assert house.facts() == ["The user likes tea."]
