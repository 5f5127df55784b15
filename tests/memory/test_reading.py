"""The cases are model-written."""

from datetime import date
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_language import dates
from jacky_memory.language.lexicon import Grammar, languages
from jacky_memory.reading import doubts
from jacky_memory.reading.reader import Reader
from jacky_memory.store.records import Episode, moment

LESSONS = Path(__file__).with_name("bob_and_alice.txt").read_text(encoding="utf-8").split("\n\n")
"""The same four facts in many words, a turn a line."""


@pytest.mark.parametrize("extracted", [True, False])
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson[:30])
def test_bob_and_alice_in_many_words(house, lesson, extracted):
    house.say(*lesson.splitlines())
    house.restart()
    if extracted:
        house.extract()
    house.wait(days=1)

    def recalled(request):
        return " ".join(house.remind(request)).lower()

    for question in ("Wie heißt Bobs Freundin?", "What is the name of Bob's girlfriend?"):
        assert "alice" in recalled(question)
    for question in ("Wo wohnt Bob jetzt?", "Where does Bob live?", "Tell me about Bob."):
        assert "bremen" in recalled(question)
        assert "hamburg" not in recalled(question)
    for question in ("Was macht Alice gern?", "What does Bob's girlfriend like?", "Was mag die Freundin von Bob?"):
        assert "jazz" in recalled(question)
        assert "gar" in recalled(question)


def test_a_hop_is_joined_into_one_sentence(house):
    house.teach(*LESSONS[0].splitlines())
    assert house.remind("What does Bob's girlfriend like?") == ["Bob's girlfriend Alice likes jazz and the garden."]
    assert house.remind("Where does Bob live?") == ["Bob lives in Bremen."]
    assert house.remind("What is the capital of Peru?") == []


def test_the_home_comes_before_a_sentence_that_only_shares_its_word(house):
    house.teach("Bob hat früher in Kiel gewohnt.", "Heute wohnt er in Bremen.")
    assert house.remind("Wo wohnt Bob?") == ["Bob wohnt in Bremen und hat früher in Kiel gewohnt."]


def test_two_hops(house):
    house.teach("My brother is Tom.", "His wife is Eva.", "Eva works at Siemens.", "Tom works at Bosch.")
    assert house.remind("Where does my brother's wife work?") == [
        "The user's brother is Tom.",
        "Tom's wife Eva works at Siemens.",
    ]


def test_a_pronoun_in_a_question_is_followed(house):
    house.teach("Carol's brother is Tom.", "She lives in Kiel.", "He lives in Bern.")
    assert house.remind("Where does she live?") == ["Carol lives in Kiel."]


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("My name is Sam and I'm 34 years old.", ["The user's name is Sam.", "The user is 34 years old."]),
        ("I live in a small flat.|I live in Kiel.", ["The user lives in Kiel.", "The user lives in a small flat."]),
        ("My favourite colour is green.|My favourite colour is blue.", ["The user's favourite colour is blue."]),
        ("I drive a Golf.|I drive a Polo now.", ["The user drives a Polo."]),
        (
            "I like tea.|I like chess.|I don't like tea any more.",
            ["The user likes chess.", "The user does not like tea."],
        ),
        ("The key is in the hall.|The key is under the mat.", ["The key is under the mat."]),
        ("Bob lives in Kiel.|Bob visited Paris.", ["Bob lives in Kiel.", "Bob visited Paris."]),
        ("Bob lives in Kiel.|Bob is moving to Rome now.", ["Bob lives in Kiel.", "Bob is moving to Rome."]),
        ("Bob visited Paris.|Bob is in Rome now.", ["Bob is in Rome.", "Bob visited Paris."]),
        ("I love it!|I like that.|Das mag ich.", []),
        ("Ich heiße Sam und esse gern Pizza.", ["Der Nutzer heißt Sam.", "Der Nutzer isst gern Pizza."]),
        ("Morgen habe ich einen Termin.", ["Der Nutzer hat am 9. Mai 2026 einen Termin."]),
        ("Good morning!|Open Firefox.|Does Bob live in Rome?|If I lived in Paris I would sing.|You are nice.", []),
    ],
)
def test_facts_of_what_was_said(house, said, facts):
    house.teach(*said.split("|"))
    assert house.facts() == facts


def test_the_model_drops_small_talk_and_labels_the_rest(house):
    house.say("I am tired.")
    house.extract("smalltalk")
    house.teach("Bob lives in Hamburg.")
    house.say("Bob has put down roots in Bremen now.")
    house.extract("home")
    assert house.facts() == ["Bob has put down roots in Bremen."]


def test_the_model_may_not_drop_what_is_said_of_a_known_person(house):
    house.teach("Bob's girlfriend is Alice.")
    house.say("Alice spends her weekends in the garden.")
    house.restart()
    house.memory.extract_some()
    doubt = house.memory.extract_some()
    choices = doubts.question(doubt.fact, may_drop=doubt.may_drop).schema["properties"]
    assert "smalltalk" not in choices["kind"]["enum"]
    assert "garden" in choices["what"]["enum"]


def test_a_wrong_label_makes_no_wrong_fact(house):
    house.teach("Bob lives in Hamburg.")
    house.say("Bob visited Paris.")
    house.extract("home")
    assert house.facts() == ["Bob lives in Hamburg.", "Bob visited Paris."]


@pytest.mark.parametrize(
    ("code", "said", "meant"),
    [
        ("en", "the day after tomorrow", "on 2 January 2027"),
        ("en", "three days ago", "on 28 December 2026"),
        ("en", "next month", "in January 2027"),
        ("en", "next Thursday", "on 7 January 2027"),
        ("en", "went on Monday", "went on 28 December 2026"),
        ("en", "last week", "in the week of 21 December 2026"),
        ("de", "in zwei Wochen", "am 14. Januar 2027"),
        ("de", "letztes Jahr", "im Jahr 2025"),
        ("de", "Guten Morgen", "Guten Morgen"),
    ],
)
def test_relative_dates(code, said, meant):
    assert dates.absolute(said, date(2026, 12, 31), code) == meant


WORDS = " ".join([*LESSONS, "{} {0} \\1 %s ( [ ' 's tomorrow 猫 frİend ß"]).split()


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join), max_size=3))
def test_every_fact_quotes_its_turn_literally(texts):
    reader = Reader(())
    for text in texts:
        for statement in reader.read(Episode(id="t", text=text, reply=text, time=moment("2026-05-08"))):
            assert statement.fact.quote and statement.fact.quote in text


@pytest.mark.parametrize("reply", ["No idea.", "Guess.", "Good night.", "Keine Ahnung.", "Bananas."])
def test_a_bare_reply_supersedes_nothing(house, reply):
    house.teach("Bob lives in Hamburg.", reply="Where does Bob live?")
    house.teach(reply)
    assert "Bob lives in Hamburg." in house.facts()
    assert len(house.facts()) == 1 or reply == "Bananas."


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("I work at Siemens.", "I work at home on Fridays."),
        ("My birthday is 3 May.", "My birthday is always boring."),
        ("I live in Hamburg.", "I live in fear of spiders."),
        ("I like tea.", "I like green tea. I don't like green tea anymore."),
    ],
)
def test_a_like_wording_does_not_supersede(house, first, second):
    house.teach(first)
    (fact,) = house.facts()
    house.teach(second)
    assert fact in house.facts()


@pytest.mark.parametrize(
    "news", ["Alice and Bob broke up.", "Bob broke up with Alice.", "Bob und Alice haben sich getrennt."]
)
def test_a_separation_ends_the_bond(house, news):
    house.teach("Bob's girlfriend is Alice.", news)
    assert "Bob's girlfriend is Alice." not in house.facts()


@pytest.mark.parametrize(
    ("said", "facts"),
    [
        ("I'm allergic to penicillin.", ["The user is allergic to penicillin."]),
        ("I usually swim on Mondays.", ["The user usually swims on Mondays."]),
        ("I carry an inhaler every day.", ["The user carries an inhaler every day."]),
        ("I'll be retired next year.", ["The user will be retired in 2027."]),
        ("My name is Samuel.|Call me Sam.|Call me later.", ["The user's name is Sam."]),
        ("I'm thirty-four.|I'm 35.", ["The user is 35."]),
        ("We got a puppy, his name is Rex.", ["The user's puppy is Rex."]),
        ("My granddaughter Emma loves horses.", ["The user's granddaughter is Emma.", "Emma loves horses."]),
        ("Sarah and I live in Leeds.", ["The user lives in Leeds with Sarah."]),
        ("I work part-time at Lidl.|I quit my job at Lidl.", ["The user does not work at Lidl."]),
        ("Ich vertrage keine Milch.", ["Der Nutzer verträgt keine Milch."]),
        ("Ich nehme jeden Morgen Tabletten.", ["Der Nutzer nimmt jeden Morgen Tabletten."]),
        ("Ich sehe gern Krimis.", ["Der Nutzer sieht gern Krimis."]),
        ("Ich mag Koriander.|Ich kann Koriander nicht ausstehen.", ["Der Nutzer mag Koriander nicht."]),
        ("Meine Frau und ich wohnen in Kassel.", ["Der Nutzer wohnt mit seiner Frau in Kassel."]),
    ],
)
def test_everyday_statements_are_kept_even_if_the_model_calls_all_small_talk(house, said, facts):
    house.say(*said.split("|"), "I am so bored.")
    house.extract("smalltalk")
    assert house.facts() == facts


def test_every_pattern_of_every_language_compiles():
    for language in languages().values():
        rules = [name for name in vars(Grammar) if not name.startswith("_")]
        assert all(getattr(language.grammar, name).pattern for name in rules)
