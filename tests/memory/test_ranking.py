"""The cases are model-written, in the first person, as speech recognition hands it over."""

import pytest

from jacky_memory.language.embedder import MultilingualEmbedder
from jacky_memory.store.records import moment

DAYS = [
    "i left my bike at the station because it was raining",
    "the plumber is coming to fix the boiler",
    "we adopted a puppy from the shelter",
    "my knee hurts again after the long run",
    "ich habe den Ersatzschlüssel bei den Nachbarn gelassen",
    "the spare batteries are in the blue drawer",
]


@pytest.fixture(scope="module")
def embedder():
    return MultilingualEmbedder()


def top(house, query, kind="turn"):
    return house.memory.search("", query, 1, kind)[0].text


def live_through(house, embedder=None):
    house.restart(embedder)
    for text in DAYS:
        house.say("good morning", text, "set a timer for ten minutes", "thanks")
        house.wait(days=1)
    while house.space.embed(50):
        pass


@pytest.mark.parametrize("embedded", [True, False])
def test_my_own_words_are_found(house, embedder, embedded):
    live_through(house, embedder if embedded else None)
    assert top(house, "where did I leave my bike") == DAYS[0]
    assert top(house, "wo ist mein Ersatzschluessel") == DAYS[4]
    assert top(house, "battery") == DAYS[5]
    assert top(house, "what happened on 9 May 2026 with the plumber") == DAYS[1]


def test_meaning_finds_what_keywords_cannot_also_after_a_restart(house, embedder):
    live_through(house, embedder)
    house.restart(embedder)
    assert not house.memory.has_unembedded()
    assert top(house, "do we have a dog") == DAYS[2]
    house.restart()
    assert house.memory.search("", "dog") == []


def test_an_answer_is_found_by_its_question_within_one_conversation(house):
    for speaker, text, time in [
        ("Ann", "Which instrument do you play?", "2026-01-01T10:00"),
        ("Ben", "The oboe, since school.", "2026-01-01T10:01"),
        ("Ann", "Which instrument would suit me?", "2026-01-02T10:00"),
        ("Ben", "Hello again.", "2026-02-01T10:00"),
    ]:
        house.memory.record("", text, speaker, moment(time))
    found = [hit.text for hit in house.memory.search("", "What instrument does Ben play?", kind="turn")]
    assert found[0] == "The oboe, since school."
    assert "Hello again." not in found


def test_a_remembered_fact_is_found_by_one_keyword(house):
    house.memory.remember("", "I like tea. The east door sticks in wet weather.")
    assert top(house, "can I get through that doorway, or any door, after heavy rain", "fact").startswith(
        "The east door"
    )


def test_of_two_like_turns_the_newer_comes_first(house):
    for key in ("old", "middle", "new"):
        house.memory.record("", "The parcel is late.", key=key)
        house.wait(days=40)
    found = [hit.id for hit in house.memory.search("", "parcel")]
    assert found.index("new") < found.index("middle")


def test_a_prompt_gets_relevant_turns_only_and_within_its_allowance(house):
    house.say("Recommend a book about whales?", reply="Moby-Dick.")
    house.wait(days=1)
    house.memory.record("", "It cost forty euros to repair the kettle.")
    assert house.remind("How much was the kettle repair?") == [
        "The user says: “It cost forty euros to repair the kettle.”"
    ]
    assert "Moby-Dick" in house.remind("Which book did you recommend?")[0]
    assert house.remind("Open Firefox.") == []
    assert house.memory.remind("", "How much was the kettle repair?", 40) == ("", [])
