"""A small model's answers about the user's own life."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from jacky_cortex.phrases import phrases
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.turn.recollection import Recollection
from jacky_cortex.understanding.reading import Reader

from harness.staged_cortex import Jacky

FACTS = [
    "The user's parents live in Bremen.",
    "The user works as a librarian. The user is allergic to walnuts.",
    "The user has a grey rabbit named Biscuit.",
    "The user's door code for the bike cellar is 7294.",
    "The user's favourite colour is yellow.",
]


def start(folder, reply, model="small"):
    jacky = Jacky(folder, {}, {}, model)
    jacky.reminder = Reminder("\n".join(f"- {fact}" for fact in FACTS))

    def stream(prompt, control):
        jacky.prompts.append(prompt)
        yield reply if prompt.head_messages else "Just chatting."

    jacky.stream = stream
    return jacky


def notes(jacky):
    return jacky.prompts[-1].messages[-1].content.partition("\n---\n")[0].split("\n- ")[1:]


def test_it_is_shown_the_fact_list_and_then_what_was_recalled_with_the_best_last(tmp_path):
    jacky = start(tmp_path, "That one.")
    jacky.reminder = replace(jacky.reminder, memories=("Best.", "Second."))
    assert jacky.hear("My mind's gone blank. What's the code for the cellar door?").said == "That one."
    assert notes(jacky) == [*FACTS, "Second.", "Best."] and not jacky.prompts[-1].facts


def test_the_story_takes_the_lists_place_and_none_of_it_is_repeated(tmp_path):
    story = ("The user says: “Gwen has been my dearest friend since school.”", "The user says: “I keep seven hens.”")
    jacky, correction = start(tmp_path, "Gwen."), "Later, the user said: “I keep nine hens.”"
    jacky.reminder = replace(jacky.reminder, story=story, memories=(*story, "The user's cat is called Mo.", correction))
    assert jacky.hear("Who is my oldest chum?").said == "Gwen."
    assert notes(jacky) == [*story, correction, "The user's cat is called Mo."]


@pytest.mark.parametrize(
    ("question", "reply", "is_said"),
    [
        ("What do I pay my gardener?", "You pay him $40 an hour.", True),
        ("Where does my sister Bea live?", "She lives in Halifax.", False),
        ("Where does my daughter Ros live?", "She lives in Halifax.", True),
        ("When is my dentist's appointment?", "Your appointment is on Friday at 9.", True),
    ],
)
def test_a_value_must_be_from_a_note_on_whom_it_is_asked_of(tmp_path, question, reply, is_said):
    story = (
        "Ros has moved to Halifax.",
        "Bea visits soon.",
        "The gardener takes forty dollars.",
        "Dentist: Friday at 9.",
    )
    jacky = start(tmp_path, reply)
    jacky.reminder = Reminder(story=story)
    assert jacky.hear(question).said == (reply if is_said else phrases("en").never_told[0])


def test_what_search_finds_can_be_said_though_it_is_not_about_the_user(tmp_path):
    jacky = start(tmp_path, "The keys are on the sofa.")
    jacky.reminder = Reminder(memories=("The keys are on the sofa.",))
    assert jacky.hear("Where are the keys?").said == "The keys are on the sofa."


def test_what_the_user_said_earlier_is_a_note_too(tmp_path):
    jacky = start(tmp_path, "Tobias.")
    for text in ("My best friend is called Tobias.", "It's cold in here.", "What is my best friend called?"):
        jacky.hear(text)
    assert notes(jacky)[-2:] == ["The user said: My best friend is called Tobias.", "The user said: It's cold in here."]


@pytest.mark.parametrize(
    ("question", "reply", "language"),
    [
        ("What was my first teacher called?", "Unknown.", "en"),
        ("Wie heißt meine Chefin?", "unbekannt", "de"),
        ("What's the code for the cellar door?", "It is 7249.", "en"),
        ("Where do my parents live?", "They live in Manchester.", "en"),
        ("Which instrument do I play?", "You play the bassoon.", "en"),
        ("What's my uncle's name?", "Rainer.", "en"),
        ("What do my parents do?", "Your parents are physiotherapists.", "en"),
        ("When is my mother's birthday?", "", "en"),
    ],
)
def test_code_says_what_it_was_never_told_and_passes_no_number_or_name_that_no_note_has(
    tmp_path, question, reply, language
):
    jacky = start(tmp_path, reply)
    said = [jacky.hear(question).said for _ in range(3)]
    assert said == phrases(language).never_told


@pytest.mark.parametrize(
    "text", ["What can I plant in my garden in May?", "Do you have a favourite colour?", "My parents live in Bremen."]
)
def test_advice_remarks_and_questions_about_jacky_stay_talk(tmp_path, text):
    assert start(tmp_path, "Unknown.").hear(text).said == "Just chatting."


@pytest.mark.parametrize("reply", ["Unknown.", "About 12 weeks."])
@pytest.mark.parametrize(
    ("question", "is_own"),
    [
        ("are there any foods that are properly dangerous for rabbits?", False),
        ("If you could have a pet in there with you, what would you pick?", False),
        ("Why did Marcus leave Leeds?", True),
        ("How much did my rabbit cost?", True),
    ],
)
def test_that_memory_found_something_makes_no_question_one_about_the_user(tmp_path, reply, question, is_own):
    jacky = start(tmp_path, reply)
    jacky.reminder = replace(jacky.reminder, memories=("Marcus feeds the user's rabbit.",))
    assert jacky.hear(question).said == (phrases("en").never_told[0] if is_own else "Just chatting.")


def test_questions_about_the_users_life_are_told_from_others(tmp_path):
    """The rows are model-written, and have been seen."""
    rows = map(json.loads, Path(__file__).with_name("questions.jsonl").read_text().splitlines())
    recollection = Recollection(start(tmp_path, ""), Reader())
    asked = Counter(row["kind"] for row in rows if recollection.is_asked(row["user"], ()))
    assert asked["own"] >= 58 and asked["world"] + asked["companion"] <= 4  # each of 80


def test_the_model_can_hand_a_question_back_to_talk(tmp_path):
    assert start(tmp_path, "General.").hear("When was he born?").said == "Just chatting."


def test_a_large_model_answers_from_the_whole_conversation(tmp_path):
    assert start(tmp_path, "Unknown.", "large").hear("Where do my parents live?").said == "Just chatting."


@pytest.mark.parametrize(
    ("reply", "is_said"),
    [
        ("You pay $925.", True),
        ("You owe $4,200.", True),
        ("You owe $4,300.", False),
        ("You pay for a tortoise named Bo.", False),
    ],
)
def test_a_number_may_be_written_otherwise_but_no_name_is_part_of_another_word(tmp_path, reply, is_said):
    jacky = start(tmp_path, reply)
    story = ("The user says: “I pay my boss nine twenty-five, and owe forty-two hundred.”",)
    jacky.reminder = replace(jacky.reminder, story=story)
    assert (jacky.hear("What do I pay for my flat?").said == reply) == is_said
