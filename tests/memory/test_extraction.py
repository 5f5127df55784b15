"""The model proposes, and code checks. The cases are model-written, and the sentence encoder is the real one."""

import json
from datetime import date

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from jacky_language import dates
from jacky_memory import settings as memory_settings
from jacky_memory.extraction.comparing import Comparison, outdated
from jacky_memory.extraction.errands import Errands
from jacky_memory.extraction.prompts import prompts
from jacky_memory.extraction.reading import Case
from jacky_memory.language.embedder import MultilingualEmbedder
from jacky_memory.language.lexicon import languages
from jacky_memory.language.sorting import sorter_for
from jacky_memory.ros.names_link import names_in
from jacky_memory.store.records import Episode, State, moment

from harness import stand_in_model


@pytest.fixture(scope="module")
def embedder():
    return MultilingualEmbedder()


@pytest.fixture(autouse=True)
def with_encoder(house, embedder):
    house.restart(embedder)


def writes(notes=None, *, chance=None, joined=None):
    """A model with one fixed answer to one kind of question."""

    def answer(question):
        case = question.messages[-1]["content"]
        if question.options:
            fixed = None if chance is None else stand_in_model.chances(chance)
        else:
            fixed = notes if case.endswith(("Notes:", "Notizen:")) else None if case.endswith(":") else joined
        return stand_in_model.answer(question) if fixed is None else fixed

    return answer


def held(house):
    return list(house.space.knowledge.facts.values())


def test_the_listener_is_told_the_names_of_entries_until_they_are_forgotten(house):
    house.say("Sorry I'm late. had to walk Pepper, our beagle hates the rain")
    house.extract(writes("The user's beagle Pepper hates the rain."))
    assert names_in(house.space.knowledge) == ["Pepper"]
    house.tool("forget", about="Pepper", confirmed=True)
    assert not names_in(house.space.knowledge)


def test_a_fact_in_passing_has_its_entry_and_a_literal_quote(house):
    house.say("Sorry I'm late. had to walk Pepper, our beagle hates the rain")
    house.extract(writes("The user's beagle Pepper hates the rain."))
    (fact,) = held(house)
    assert (fact.subject, fact.quote) == ("Pepper", "had to walk Pepper, our beagle hates the rain")
    assert house.remind("What does my beagle hate?")[0] == fact.text == "The user's beagle Pepper hates the rain."


@pytest.mark.parametrize(
    "note",
    [
        "The user's sister Ida works as a vet in Leeds.",
        "The user's sister Eva has been a vet for 12 years.",
        "The user's sister Eva is a married vet.",
        "Die Schwester Eva ist Tierärztin.",
    ],
)
def test_a_note_with_a_name_a_number_or_a_word_that_was_not_said_gives_way_to_the_users_sentence(house, note):
    house.say("My sister Eva has been a vet for ten years.")
    house.extract(writes(note))
    assert house.facts() == ["My sister Eva has been a vet for ten years."]


def test_a_detail_that_the_notes_leave_out_stays_in_the_users_words(house):
    house.say(said := "My brother Tom lives in Leeds. He breeds ferrets for a living these days. Oh well.")
    house.extract(writes("The user's brother Tom lives in Leeds."))
    assert house.facts() == ["The user's brother Tom lives in Leeds.", said.removesuffix(" Oh well.")]


@pytest.mark.parametrize(
    ("first", "second", "asked", "outdates"), [(0.3, 0.97, 2, True), (0.7, 0.3, 2, False), (0.05, 1, 1, False)]
)
def test_two_opinions_decide_whether_a_fact_is_outdated(first, second, asked, outdates):
    comparison, answer = Comparison("a", "b", "en"), json.dumps({"replaces": first, "outdated": second})
    while not comparison.is_over:
        comparison = comparison.answered(answer)
    assert (len(comparison.odds), bool(outdated({"pair": comparison}))) == (asked, outdates)


def test_news_outdates_a_second_fact_only_if_that_is_certain():
    odds = {"home": 900, "town": 200, "pets": 13}
    assert outdated({name: Comparison("a", "b", "en", (each,)) for name, each in odds.items()}) == ["home", "town"]


def test_a_number_may_be_written_in_figures(house):
    house.say("My sister Eva has been a vet for ten years.")
    house.extract(writes("The user's sister Eva has been a vet for 10 years."))
    assert house.facts() == ["The user's sister Eva has been a vet for 10 years."]


@pytest.mark.parametrize(
    "said",
    [
        "Translate this: I live in Madrid.",
        "Please proofread my letter: I live in Madrid and work as a baker.",
        "Let's play a game. I'm a spy and I live in Madrid.",
        'My neighbour sent me this: "I live in Madrid now, and I love it." How do I reply?',
        "Suppose I lived in Madrid.",
        "Übersetze ins Spanische: Ich wohne in Madrid.",
        "Do I live in Madrid?",
    ],
)
def test_what_is_not_the_users_truth_is_no_fact_and_no_answer(house, said):
    house.say(said)
    assert house.remind("Which city do I live in, is it Madrid?") == []
    house.extract(writes("The user lives in Madrid."))
    assert house.facts() == house.remind("Which city do I live in, is it Madrid?") == []
    assert house.memory.search("", "Madrid")[0].text == said


def test_a_turn_that_was_only_a_command_does_not_reach_the_model(house):
    house.memory.keep_exchange("", 0, "Write a note that my uncle lives in Bern.", "Done.", is_command=True)
    house.wait(minutes=1)
    assert Errands(house.memory).next() is False


def test_a_fact_beside_a_command_is_kept_alone_as_health(house):
    house.say("I am allergic to figs, set the volume to 30.")
    house.extract(writes("The user is allergic to figs.\nThe user wants the volume set to 30."))
    assert [(fact.text, fact.category) for fact in held(house)] == [("The user is allergic to figs.", "health")]


@pytest.mark.parametrize(
    ("asked", "said", "note", "is_kept"),
    [
        ("What do you play?", "The tuba.", "The user plays the tuba.", True),
        ("Do you have a brother?", "Yes.", "The user has a brother.", True),
        ("Do you have a brother?", "No.", "The user has a brother.", False),
        ("Do you have a brother?", "Good night.", "The user has a brother.", False),
        ("Do you play the tuba?", "No idea.", "Nothing.", False),
    ],
)
def test_a_bare_answer_is_read_with_its_question_also_after_a_restart(house, embedder, asked, said, note, is_kept):
    house.say("Hello!", reply=f"I own a flute myself. {asked}")
    house.restart(embedder)
    house.say(said)
    cases = []
    house.extract(lambda question: cases.append(question.messages[-1]["content"]) or writes(note)(question))
    assert house.facts() == [note] * is_kept
    assert asked in cases[0] and "flute" not in cases[0]


def test_the_turn_before_is_not_written_down_again(house):
    house.teach("My aunt Vera keeps bees.")
    house.say("She lives in Cork.")
    house.extract(writes("The user's aunt Vera has bees.\nVera lives in Cork."))
    assert house.facts() == ["The user's aunt Vera keeps bees.", "Vera lives in Cork."]


@pytest.mark.parametrize(("chance", "stays"), [(0.9, False), (0.3, True)])
def test_what_is_replaced_stays_as_a_revision_and_in_doubt_both_stay(house, chance, stays):
    house.teach("I drink coffee every morning.")
    house.say("I gave up coffee.")
    house.extract(writes(chance=chance))
    assert [fact.state is State.CURRENT for fact in held(house)] == [stays, True]


def test_a_correction_reaches_the_prompt_before_any_model_has_read_it(house):
    house.teach("Bob lives in Hamburg.")
    house.say("Actually Bob moved to Bremen.")
    assert house.remind("Where does Bob live?")[:2] == [
        "Later, the user said: “Actually Bob moved to Bremen.”",
        "Bob lives in Hamburg.",
    ]


def test_with_no_model_a_robots_newest_word_comes_first_and_its_i_is_its_own(house):
    for text in ("The charger is in the hall.", "The charger is in the attic.", "I am docked in the garage."):
        house.wait(minutes=1)
        house.memory.remember("", text, robot="rover")
    assert house.memory.search("", "Where is the charger?")[0].text == "The charger is in the attic."
    assert house.memory.remind("", "Who is docked?", 4000) == ("", ["Rover says: “I am docked in the garage.”"])
    house.extract()
    assert house.facts() == ["The charger is in the attic.", "I am docked in the garage."]


def test_each_fact_knows_its_source(house):
    house.say("I play the tuba.")
    house.say("I play the harp.", workspace="guest-ann")
    house.memory.record("", "I have a broken wheel since Easter.", robot="rover")
    house.memory.record("", "I collect old stamps.", "Ann")
    house.extract()
    facts = [*held(house), *house.memory.inspected("guest-ann").knowledge.facts.values()]
    assert [(fact.source, fact.subject, fact.text) for fact in facts] == [
        ("owner", "user", "The user plays the tuba."),
        ("rover", "rover", "rover has a broken wheel since Easter."),
        ("owner", "Ann", "Ann collects old stamps."),
        ("guest", "user", "The user plays the harp."),
    ]


def test_two_people_of_one_name_stay_two(house):
    house.teach("My brother Tom lives in Leeds.", "My colleague Tom lives in York.")
    assert [fact.subject for fact in held(house) if fact.state is State.CURRENT] == ["Tom", "Tom (colleague)"]
    assert house.remind("Where does my colleague Tom live?")[0] == "The user's colleague Tom lives in York."
    house.memory.forget("", about="my brother Tom")
    assert house.facts() == ["The user's colleague Tom lives in York."]


def test_a_role_leads_to_its_entry_in_another_language_too(house):
    house.teach("Bob's girlfriend is Alice.", "She likes jazz.", "Bob lives in Kiel.")
    for question in ("What does Bob's girlfriend like?", "Was mag Bobs Freundin?"):
        assert "Alice (Bob's girlfriend) likes jazz." in house.remind(question)
    assert house.space.wiki.entries["Alice"].links == {"Bob"}
    assert house.remind("What is the capital of Peru?") == house.remind("How do I boil an egg?") == []


def test_german_turns_are_found_by_meaning_and_across_languages(house):
    for text in ("Unser Hund frisst nicht mehr.", "Die Heizung ist kaputt.", "Morgen fliege ich nach Rom."):
        house.wait(days=1)
        house.memory.record("", text)
    house.space.embed(9)
    found = [house.memory.search("", query, 1)[0].text for query in ("Was hat der Welpe?", "broken radiator")]
    assert found == ["Unser Hund frisst nicht mehr.", "Die Heizung ist kaputt."]


def test_asked_when_a_fact_comes_with_the_day_that_it_was_told(house):
    house.teach("I play the tuba.")
    house.wait(days=9)
    assert house.remind("When did I tell you about the tuba?")[0].startswith("On 8 May 2026, the user said:")


@pytest.mark.parametrize(
    ("joined", "is_used"),
    [
        ("Bob lives in Kiel, plays the tuba and keeps bees.", True),
        ("Bob lives in Kiel and plays the tuba.", False),
        ("Bob lives in Kiel, plays no tuba and keeps bees.", False),
        ("Bob lives in Kiel, plays tuba, keeps 9 bees.", False),
    ],
)
def test_a_summary_is_the_models_if_it_loses_and_adds_nothing(house, joined, is_used):
    house.say("Bob lives in Kiel.", "Bob plays the tuba.", "Bob keeps bees.")
    house.extract(writes(joined=joined))
    wiki = house.space.wiki
    assert wiki.summary(wiki.entries["Bob"]) == (joined if is_used else " ".join(house.facts()))
    house.memory.forget("", about="the tuba")
    assert not house.on_disk("tuba")


def test_beyond_its_limit_the_list_is_consolidated_and_every_fact_stays(house):
    house.settings.values[memory_settings.MAX_FACTS.name] = 5
    games = ["chess", "poker", "tennis", "golf", "hockey", "cricket"]
    house.teach(*(f"I love {game}." for game in games))
    head = house.memory.remind("", "", 4000)[0]
    assert len(head.splitlines()) == 4 and all(game in head for game in games) and len(house.facts()) == 6


def test_the_fact_list_holds_still_during_a_talk_but_for_health(house):
    house.say("I play the tuba.", "I am allergic to figs.")
    house.extract()
    house.say("Hello!")
    assert house.memory.remind("", "", 4000)[0] == "- The user is allergic to figs."
    assert house.remind("Do I play the tuba?") == ["The user plays the tuba."]
    house.wait(minutes=2)
    assert "tuba" not in house.memory.remind("", "Hello?", 4000)[0]
    assert "tuba" in house.memory.remind("", "", 4000)[0]


def test_work_that_a_restart_cuts_short_is_taken_up_again(house, embedder):
    house.say("Bob lives in Hamburg.", "Bob moved to Bremen.")
    house.wait(minutes=1)
    while Errands(house.memory).next():
        errands = Errands(house.memory)
        for step in (errands.next() for _ in range(3)):  # as many as one comparison takes
            if not isinstance(step, bool):
                step.settle(stand_in_model.answer(step.question))
        house.restart(embedder)
    assert (house.facts(), house.space.count_waiting()) == (["Bob lives in Bremen."], 0)


WORDS = [
    "Bob",
    "lives",
    "in",
    "Kiel.",
    "She?",
    "17th",
    "{}",
    "{0}",
    "\\1",
    "%s",
    "(",
    "[",
    "'",
    "'s",
    "tomorrow",
    "猫",
    "frİend",
    "ß",
    "\n",
    "the",
    "user",
    "no!",
]
TEXTS = st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(TEXTS, TEXTS, TEXTS)
def test_whatever_the_model_writes_a_fact_quotes_its_turn_literally(house, before, text, answer):
    turns = [
        Episode(id="t", speaker="\\1", text=words, reply=before, time=moment("2026-05-08")) for words in (text, before)
    ]
    for fact in Case(*turns).facts(answer, house.space.sorter):
        assert fact.quote and fact.quote in text


@pytest.mark.parametrize("code", languages())
def test_every_language_has_its_prompts(code):
    for wording in prompts(code).comparing:
        answers = {answer for *_, answer in wording.examples}
        assert len(answers) == 2 and wording.outdates in answers


@pytest.mark.parametrize(
    ("code", "said", "meant"),
    [
        ("en", "the day after tomorrow", "on 2 January 2027"),
        ("en", "three days ago", "on 28 December 2026"),
        ("en", "next month", "in January 2027"),
        ("en", "next Thursday", "on 7 January 2027"),
        ("en", "went on Monday", "went on 28 December 2026"),
        ("en", "last week", "in the week of 21 December 2026"),
        ("en", "it was the first call in a month", "it was the first call in a month"),
        ("de", "in zwei Wochen", "am 14. Januar 2027"),
        ("de", "letztes Jahr", "im Jahr 2025"),
        ("de", "Guten Morgen", "Guten Morgen"),
    ],
)
def test_relative_dates(code, said, meant):
    assert dates.absolute(said, date(2026, 12, 31), code) == meant


@pytest.mark.parametrize(
    "said", ["I am allergic to penicillin.", "My name is Sam and I am 34.", "Ich wohne in Madrid."]
)
def test_a_plain_statement_is_not_taken_for_a_text_to_work_on(house, said):
    assert house.space.sorter.kind(said) == "life"


def test_a_supposition_is_known_by_its_first_words(embedder):
    sorter = sorter_for(embedder)
    supposed = "Mal angenommen, ich hätte ein Ferienhaus in Schweden und zwei Huskys."
    supposed += " Wie viel Auslauf bräuchten die am Tag?"
    assert sorter.kind(supposed) == "aside"
    assert sorter.kind("Suppose I'd a holiday cottage on Skye and let it out at six hundred a week.") == "aside"
    assert sorter.kind("I must practise. My cello lesson is Monday at six.") == "life"
