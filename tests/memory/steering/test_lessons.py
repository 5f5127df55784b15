import pytest

from jacky_memory.heads.lessons import Head
from jacky_memory.refusals import Code, Refusal
from jacky_memory.steering import teacher
from jacky_memory.steering.exchange import Sequel, sequel

CELLO = "I started learning the cello."


def judge(case):
    return {"News": "good", "Sentence": "hobby", "Question": "answer"}.get(case.split(":")[0], "yes")


@pytest.mark.parametrize(
    ("then", "expected"),
    [
        *[(words, Sequel.THANKED) for words in ("Thanks!", "Perfect, thank you.", "Danke.", "Super, das hilft.")],
        *[(words, Sequel.CORRECTED) for words in ("No, the viola.", "That’s not what I said.", "Das stimmt nicht.")],
        ("Thanks, but that's wrong.", Sequel.CORRECTED),
        *[
            (words, Sequel.ASKED_ON)
            for words in ("Why?", "Tell me more.", "My cello is rented.", "Is it hard to tune it?")
        ],
        *[(words, Sequel.CHANGED_SUBJECT) for words in ("Anyway, good night.", "No, thanks.", "Nein danke.")],
        ("Yesterday I said hello to Bob.", Sequel.CHANGED_SUBJECT),
        ("What time is it?", Sequel.CHANGED_SUBJECT),
        ("What is the weather in Oslo?", Sequel.CHANGED_SUBJECT),
        ("The roof leaks, thanks to the storm.", Sequel.CHANGED_SUBJECT),
        *[(words, None) for words in ("Okay.", "Hm.", "")],
    ],
)
def test_the_next_words_show_what_the_user_made_of_a_reply(then, expected):
    assert sequel(CELLO, "A fine instrument.", then, None) == expected


def test_a_no_to_a_question_is_an_answer_and_no_correction():
    assert sequel(CELLO, "Do you take lessons?", "No, not yet.", None) == Sequel.ASKED_ON
    assert sequel(CELLO, "Do you take lessons?", "The weather is nice today.", None) is None
    assert sequel("Ich lerne Cello.", "Das ist ein schönes Instrument.", "Und wie übt man?", None) == Sequel.ASKED_ON


def test_what_the_user_does_next_is_a_lesson_with_its_source(day):
    day.talk(CELLO)
    day.talk("Which cello strings are best?", "Steel ones.")
    day.talk("Thanks!")
    day.talk("The bus was late today.", "Trains are slow.")
    day.talk("Remember that Bob keeps bees.", tools=["remember"])
    day.talk("No, that's wrong.")
    assert day.lessons(Head.REACTION) == [
        (CELLO, "asked_on", 0.75),
        ("Which cello strings are best?", "thanked", 1),
        ("Remember that Bob keeps bees.", "corrected", 0),
    ]
    assert day.lessons(Head.INTEREST) == [(CELLO, "asked_on", 1), ("The bus was late today.", "changed_subject", 0)]
    assert ("Remember that Bob keeps bees.", "asked_to_remember", 1) in day.lessons(Head.IMPORTANCE)
    assert ("Which cello strings are best?", "only_asked", 0) in day.lessons(Head.IMPORTANCE)


def test_a_reply_that_the_user_goes_on_from_is_more_welcome_than_one_that_only_the_model_likes(day):
    day.talk(CELLO)
    day.talk("Tell me more.")
    day.talk("So, open the calculator, thanks.", "", tools=["open_app"])
    day.pause(judge)
    labels = {(words, source): label for words, source, label in day.lessons(Head.REACTION)}
    assert labels[CELLO, "asked_on"] > labels["Tell me more.", "judgement"]
    assert ("Tell me more.", "thanked") not in labels


def test_words_long_after_or_in_another_workspace_are_no_response(day):
    day.talk(CELLO)
    day.talk("Thanks!", workspace="guest")
    day.wait(minutes=6)
    day.talk("Thanks!")
    assert day.lessons(Head.REACTION) == day.lessons(Head.REACTION, "guest") == []


def test_an_interruption_counts_against_the_whole_reply_unless_the_user_only_went_on(day):
    day.talk("Tell me about", "About", interrupted=True, transcript_id="a")
    day.talk("Tell me about owls.", "Owls are", interrupted=True, transcript_id="a", unabridged="Owls are birds.")
    day.talk("Why do owls hoot?")
    (lesson,) = (lesson for lesson in day.space.heads.lessons if lesson.head is Head.REACTION)
    assert (lesson.source, lesson.texts) == ("interrupted", ("Tell me about owls.", "Owls are birds."))


def test_a_memory_that_a_welcome_reply_drew_on_is_relevant(day):
    day.talk("The spare key is under the flowerpot.")
    day.wait(hours=1)
    day.talk("Where is the spare key?", "Under the flowerpot.")
    day.talk("Thanks!")
    assert day.lessons(Head.RELEVANCE) == [("Where is the spare key?", "thanked", 1)]


def test_a_rating_outranks_every_guess_and_can_be_withdrawn_after_a_restart(day):
    turn = day.talk(CELLO)
    day.steering.rate("", "", -1)
    day.talk("Thanks!", "")
    day.pause(judge)
    assert day.space.heads.lessons.sources(Head.REACTION) == {"rating": 1}
    day.restart()
    day.steering.rate("", turn, 0)
    assert day.space.heads.lessons.sources(Head.REACTION) == {"thanked": 1}


@pytest.mark.parametrize(
    ("workspace", "turn", "rating", "code"),
    [("", "t0", 5, Code.BAD_REQUEST), ("", "other", 1, Code.NOT_FOUND), ("guest", "t0", 1, Code.NOT_FOUND)],
)
def test_a_bad_rating_is_refused(day, workspace, turn, rating, code):
    day.talk(CELLO)
    with pytest.raises(Refusal) as refusal:
        day.steering.rate(workspace, turn, rating)
    assert refusal.value.code is code


def test_the_model_judges_in_a_pause_one_head_after_another(day):
    day.talk(CELLO)
    day.talk("My cello is rented.")
    day.talk("Is my cello rented?")
    assert day.steering.next_errand() is None
    asked = []
    day.pause(lambda case: asked.append(case.split(":")[0]) or judge(case))
    assert asked == ["News"] * 2 + ["Sentence"] * 2 + ["Request"] * 3 + ["Question"]
    assert all("judgement" in str(day.lessons(head)) for head in Head if head is not Head.INTEREST)


def test_an_answer_outside_the_choices_is_no_lesson_and_the_backlog_is_bounded(day, monkeypatch):
    monkeypatch.setattr(teacher, "MAX_UNJUDGED", 4)
    for _ in range(3):
        day.talk(CELLO)
    asked = []
    day.pause(asked.append)
    assert (len(asked), day.lessons(Head.APPRAISAL)) == (4, [])


@pytest.mark.parametrize("gate", ["knowledge_enabled", "allow_knowledge_memory"])
def test_nothing_is_learned_while_a_gate_is_shut(day, gate):
    day.talk(CELLO)
    day.settings.values[gate] = False
    day.talk("Thanks!")
    day.pause(judge)
    with pytest.raises(Refusal, match="is off"):
        day.steering.rate("", "", 1)
    day.settings.values[gate] = True
    day.pause(judge)
    assert list(day.space.heads.lessons) == []


@pytest.mark.parametrize("how", [{"about": "cello"}, {"everything": True}])
def test_a_forgetting_takes_the_lessons_and_those_that_were_yet_to_come(day, how):
    day.talk(CELLO)
    day.talk("My cello is rented.")
    day.wait(minutes=1)
    under_way = day.steering.next_errand()
    day.memory.forget("", **how)
    assert not under_way.wanted()
    day.talk("My cello is old.", epoch=0)
    day.talk("Thanks!")
    day.pause(judge)
    assert not day.on_disk("cello")


def test_a_turn_that_comes_twice_teaches_once(day):
    day.talk(CELLO, turn_id="same")
    day.talk(CELLO, turn_id="same")
    assert day.lessons(Head.REACTION) == []


def test_tone_and_weighing_cost_nothing_until_there_is_trust(day):
    good, bad = "I won the race.", "My dog died."
    assert day.steering.weigh("", good, ["Hooray!", "So?"]).welcome == []
    assert (day.steering.remind("", good, 4000).tone, day.memory.embedder.calls) == (0, 0)
    day.trust(Head.APPRAISAL, {(good,): 1, (bad,): 0}, 0.4)
    tones = [day.steering.remind("", words, 4000).tone for words in (good, bad, "Who won the race?")]
    assert tones == pytest.approx([0.4, -0.4, 0], abs=0.03)


def test_replies_are_weighed_once_the_reaction_head_is_trusted(day):
    good = "I won the race."
    day.trust(Head.REACTION, {(good, "Hooray!"): 1, (good, "So?"): 0}, 0.2)
    weighed = day.steering.weigh("", good, ["Hooray!", "So?"])
    assert weighed.welcome[0] > 0.5 > weighed.welcome[1]
    assert weighed.trust == day.steering.remind("", "", 4000).reaction_trust == 0.2
    with pytest.raises(Refusal, match="1 to 8"):
        day.steering.weigh("", good, ["So?"] * 9)
