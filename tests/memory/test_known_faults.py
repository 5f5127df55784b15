"""Faults that other memories have shipped."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from jacky_memory.extraction.extraction import Extraction
from jacky_memory.language.keywords import keywords
from jacky_memory.refusals import Code, Refusal

from harness.live_graph import until


def test_the_old_fact_does_not_come_back_after_a_correction(house):
    house.teach("Bob lives in Hamburg.")
    house.say("Where does Bob live?", reply="In Hamburg.")
    house.teach("Bob moved to Bremen.")
    assert "Hamburg" not in str(house.memory.search("", "Where does Bob live?"))
    assert "Hamburg" not in str(house.remind("What did I tell you about Bob?"))
    assert [hit.text for hit in house.memory.search("", "Hamburg", kind="turn") if not hit.outdated] == [
        "Bob moved to Bremen."
    ]


def test_a_correction_stores_the_new_fact(house):
    house.teach("Bob lives in Hamburg.", "Bob moved to Bremen.")
    assert house.facts() == ["Bob lives in Bremen."]


def test_what_was_said_last_holds_whichever_is_read_last(house):
    house.teach("Bob lives in Bremen.")
    house.memory.record("", "Bob lives in Hamburg.", time=house.now.replace(year=2020))
    house.extract()
    assert house.facts() == ["Bob lives in Bremen."]


def test_recalled_text_is_not_extracted_again(house):
    for _ in range(12):
        house.teach("I like tea.", "What do I like?", reply="The user likes tea. I like coffee.")
    assert house.facts() == ["The user likes tea."]


def test_the_assistants_words_are_not_the_users_facts(house):
    house.say("Hello!", reply="I live in Paris and my name is Jacky.")
    house.memory.record("", "I love opera.", speaker="assistant")
    house.extract()
    assert house.facts() == []


def test_a_deleted_fact_does_not_return_by_a_hop(house):
    house.teach("Bob's girlfriend is Alice.", "She likes jazz.")
    house.memory.forget("", about="Alice likes jazz")
    house.restart()
    house.extract()
    assert "jazz" not in str(house.remind("What does Bob's girlfriend like?"))


@pytest.mark.parametrize(("word", "day"), [("tomorrow", "9 May 2026"), ("yesterday", "7 May 2026")])
def test_a_relative_date_counts_from_when_it_was_said(house, word, day):
    house.say(f"My exam is {word}.")
    house.wait(days=20)
    house.extract()
    assert house.facts() == [f"The user's exam is on {day}."]


def test_hops_stay_within_a_workspace(house):
    house.teach("Bob's girlfriend is Alice.", workspace="guest")
    house.teach("Alice likes jazz.")
    assert house.remind("What does Bob's girlfriend like?", "guest") == ["Bob's girlfriend is Alice."]


def test_hops_do_not_pass_through_the_user(house):
    house.teach("My friend is Bob.", "My sister is Eva.", "Eva likes chess.")
    assert "Eva" not in str(house.remind("Tell me about Bob."))


@pytest.mark.parametrize(
    ("said", "query"),
    [
        ("Моя собака любит море", "собака"),
        ("我的猫喜欢吃鱼", "猫"),
        ("東京に住んでいます", "東京はどこ"),
        ("मेरी किताब मेज़ पर है", "किताब"),
        ("أسكن في القاهرة", "القاهرة"),
        ("Frau Müller heißt Anna", "mueller"),
        ("Wir waren im Café", 'cafe" OR (NEAR*'),
    ],
)
def test_keywords_work_in_other_scripts(house, said, query):
    house.memory.record("", "Nothing of the kind.")
    house.wait(days=1)
    house.memory.record("", said)
    assert [hit.text for hit in house.memory.search("", query, kind="turn")] == [said]


def test_spellings_meet():
    assert keywords("Bobs Annas heisst") == keywords("Bob Anna heißt")


def test_french_stays_french(house):
    house.say("Je travaille à Lyon depuis le mois de mars.")
    house.extract(lambda question: "The user has been working in Lyon since March.")
    assert house.facts() == ["Je travaille à Lyon depuis le mois de mars."]


def test_a_failed_extraction_says_so_and_is_tried_again(house):
    class Judge:
        answer = None

        def is_there(self):
            return True

        def ask(self, question, wanted):
            if self.answer is None:
                raise Refusal("the model is missing.", Code.UNAVAILABLE)
            return self.answer

    house.say("I am afraid of heights.")
    house.wait(minutes=1)
    with ThreadPoolExecutor(1) as worker:
        extraction = Extraction(house.memory, worker, judge := Judge())
        extraction.start()
        assert "the model is missing" in until(lambda: extraction.trouble)
        judge.answer = "The user is afraid of heights."
        extraction.wake()
        until(house.facts)
        judge.answer = ""
        worker.submit(house.say, "I keep bees.")
        worker.submit(house.memory.hurry, "")
        until(lambda: "gave no answer" in extraction.trouble)
        extraction.stop()
        extraction.join()
    assert house.facts() == ["The user is afraid of heights."]


def test_a_batch_boundary_does_not_part_an_answer_from_its_question(house):
    house.say("Let me tell you about Bob.", reply="Gladly! Where does he live?")
    house.extract(lambda question: "Nothing.")
    house.restart()
    house.say("Bremen.")
    house.extract(lambda question: "Bob lives in Bremen." * ("Bob. Jacky: Where does he live?]" in str(question)))
    assert house.facts() == ["Bob lives in Bremen."]


@pytest.mark.parametrize("others", [0, 1, 2])
def test_keywords_find_an_entry_in_a_tiny_wiki(house, others):
    assert house.remind("Who likes jazz?") == []
    house.teach("Alice likes jazz.", *["Tom likes chess.", "Eva likes tea."][:others])
    assert house.remind("Who likes jazz?") == ["Alice likes jazz."]
