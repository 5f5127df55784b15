import pytest

from jacky_cortex.guard.situation import Situation
from jacky_memory.heads.lessons import Head

from harness.staged_cortex import judge

CELLO, TAXES = "I started learning the cello.", "I sorted my tax receipts."


@pytest.fixture
def day(day):
    day.settings.values.update(idle_comments=True, judge_exchanges=False)
    return day


def test_there_is_none_by_default(day):
    day.settings.values["idle_comments"] = day.settings.known["idle_comments"].default
    day.talk(CELLO)
    assert day.pause(hours=1) == []


def test_a_comment_waits_for_silence_and_for_the_end_of_the_quiet_hours(day):
    day.wait(hours=8)
    day.talk(CELLO)
    assert day.pause(minutes=29) == []
    day.talk("Hello.", workspace="guest")
    assert day.pause(minutes=29) == []
    assert day.pause(minutes=5) == day.pause(hours=11) == []
    assert day.pause(lambda _: "How is the cello going?", hours=1) == ["By the way: How is the cello going?"]


def test_a_comment_is_dropped_if_the_user_speaks_while_it_is_written(day):
    day.talk(CELLO)
    day.pause(minutes=29)
    day.wait(minutes=2)
    errand = day.steering.next_errand()
    day.steering.remind("home", "What time", 4000)
    assert not errand.wanted()


@pytest.mark.parametrize(("words", "answer"), [(CELLO, "Shall I open Spotify?"), ("Ich lerne jetzt Cello.", "")])
def test_without_a_fitting_question_the_user_is_quoted_in_words_that_the_guard_passes(day, words, answer):
    day.talk(words)
    (comment,) = day.pause(lambda _: answer, hours=1)
    assert words in comment
    assert not any(verdict.held for verdict in judge().reply(comment, Situation(request="")))


def test_the_time_that_the_machine_slept_is_no_silence(day):
    day.talk(CELLO)
    day.wait(hours=2)
    assert day.pause(minutes=20) == []
    assert day.pause(minutes=20)


def test_what_is_plainly_private_is_never_a_topic(day):
    for words in ("My bank PIN is 4711.", "I am planning a surprise party.", "Mein WLAN-Passwort ist Sonnenblume."):
        day.talk(words)
    assert day.pause(hours=1) == []


def test_only_the_owners_news_is_a_topic(day):
    day.talk(CELLO, workspace="guest")
    for words in ("Where is my cello?", "Thanks, I needed that advice.", "Rain is wet."):
        day.talk(words)
    day.talk("Open my shopping list.", only_calls=True)
    assert day.pause(hours=1) == []


def test_never_two_in_a_row_nor_more_than_three_a_day_nor_a_topic_twice_even_across_restarts(day):
    for hobby in ("cello", "violin", "chess", "pottery", "tango"):
        day.talk(f"I started learning {hobby}.")
    for _ in range(5):
        day.pause(minutes=40)
        assert day.pause(minutes=40) == []
        day.talk("Hello.")
        day.restart()
    assert [comment.split("learning ")[1].split(".")[0] for comment in day.comments] == ["tango", "pottery", "chess"]


@pytest.mark.parametrize(("trust", "topic"), [(0, "tax"), (0.05, "tax"), (0.3, "cello")])
def test_the_interest_head_reaches_further_back_the_more_it_is_trusted(day, trust, topic):
    for words in (CELLO, "I paid my tax bill.", TAXES):
        day.talk(words)
    day.trust(Head.INTEREST, {(CELLO,): 1, (TAXES,): 0}, trust)
    assert topic in day.pause(hours=1)[0]


@pytest.mark.parametrize(
    ("response", "source", "label"),
    [
        ("It is going really well.", "took_up", 1),
        ("Yes!", "took_up", 1),
        ("Quite well, my fingers hurt though.", "took_up", 0.75),
        ("No.", "turned_down", 0),
        ("Not now, please.", "turned_down", 0),
        (None, "ignored", 0.25),
    ],
)
def test_the_response_is_an_interest_lesson(day, response, source, label):
    day.talk(CELLO)
    (comment,) = day.pause(hours=1)
    if response:
        day.talk(response)
        assert comment in day.reminder.memories[0]
    day.pause(minutes=5)
    assert day.lessons(Head.INTEREST) == [(CELLO, source, label)]


def test_a_comment_can_be_rated_and_is_forgotten_with_its_topic(day):
    day.talk(CELLO)
    day.pause(hours=1)
    day.steering.rate("", "", 1)
    assert day.lessons(Head.INTEREST) == [(CELLO, "rating", 1)]
    day.memory.forget("", about="cello")
    day.talk("Yes, very much.")
    assert day.reminder.memories == []
    assert not day.on_disk("cello")
