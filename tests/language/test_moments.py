"""Times as people say them. The rows are model-written, and have been seen.

One that is `not_in_the_words` needs its occasion or an answer; `bench/times.py` puts them through the planner.
"""

import json
from datetime import date, datetime
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_language.moments.reading import from_and_to, when_in
from jacky_language.sums import sum_in

NOW = datetime(2027, 3, 10, 14, 20)
ROWS = [json.loads(line) for line in Path(__file__).with_name("moments.jsonl").read_text("utf-8").splitlines()]


def moment(*said, now=NOW):
    when, *answers = (when_in(words, now.date()) for words in said)
    for answer in answers:
        when = when.then(answer)
    return (at := when.moment(now)) and at.isoformat(timespec="minutes")


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row["user"][:40])
def test_the_words_alone_give_the_right_time_or_none(row):
    now = datetime.fromisoformat(row.get("now", str(NOW)))
    assert moment(row["user"], now=now) == (None if row.get("not_in_the_words") else row["at"])


@pytest.mark.parametrize(
    ("said", "answer", "meant"),
    [
        ("Friday at eight", "in the evening", "2027-03-12T20:00"),
        ("on Friday", "half past six in the morning", "2027-03-12T06:30"),
        ("morgen um halb neun", "abends", "2027-03-11T20:30"),
        ("at seven", "a.m.", "2027-03-11T07:00"),
        ("2027-03-12T19:00", "make it eight", "2027-03-12T20:00"),
        ("at 5 pm about the 7 pm film", "5 pm", "2027-03-10T17:00"),
    ],
)
def test_an_answer_completes_a_time(said, answer, meant):
    assert moment(said, answer) == meant


@pytest.mark.parametrize(
    "said",
    [
        "on the 31st of February at 5 pm",
        "at 25:10",
        "at 5 pm or at 7 pm",
        "next week at 9 am",
        "at five and twenty past seven in the morning",
    ],
)
def test_a_time_that_cannot_be_is_not_guessed(said):
    assert moment(said) is None


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("My train leaves at 6 pm, remind me half an hour before", "2027-03-10T17:30"),
        ("Morgen um 9 Uhr früh ist Abgabe, sag mir zehn Minuten vorher Bescheid", "2027-03-11T08:50"),
        ("Weck mich Sonnabend um halb sechs", "2027-03-13T05:30"),
    ],
)
def test_no_part_of_a_time_is_passed_over(said, meant):
    assert moment(said) == meant


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        ("every weekday", "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"),
        ("on the first Monday of the month", "FREQ=MONTHLY;BYDAY=1MO"),
        ("every other Tuesday", "FREQ=WEEKLY;BYDAY=TU;INTERVAL=2"),
        ("montags und donnerstags", "FREQ=WEEKLY;BYDAY=MO,TH"),
        ("on the 15th of every month", "FREQ=MONTHLY;BYMONTHDAY=15"),
    ],
)
def test_repeats(said, rule):
    assert when_in(said, NOW.date()).repeat == rule


@pytest.mark.parametrize(
    ("said", "first", "last"),
    [("next week", (3, 15), (3, 21)), ("this weekend", (3, 13), (3, 14)), ("in April", (4, 1), (4, 30))],
)
def test_periods(said, first, last):
    when = when_in(said, NOW.date())
    assert (when.day, when.last_day) == (date(2027, *first), date(2027, *last))


def test_a_move_has_an_old_time_and_a_new_one():
    assert from_and_to("Move Thursday's trip to Bath to quarter to eight") == (
        "Move Thursday's trip to Bath ",
        "to quarter to eight",
    )


@pytest.mark.parametrize(
    ("said", "signs"),
    [
        ("What is 12 * 7 - 3?", "12 * 7 - 3"),
        ("seventeen times twenty-three", "17 * 23"),
        ("a 20% tip on $64", "20% * 64"),
        ("Wie viel ist drei Komma fünf mal vier?", "3.5 * 4"),
        ("minus 5 celsius in fahrenheit", "-5 degC -> degF"),
        ("Wie viele Meter sind 3 Meilen?", "3 mile -> meter"),
        ("What is 3 plus 4 and then modulo 5?", ""),
        ("What's the meaning of 42?", ""),
    ],
)
def test_a_sum_is_read_whole_or_not_at_all(said, signs):
    assert sum_in(said) == signs


WORDS = st.sampled_from([word for row in ROWS for word in row["user"].split()] + ["0", "99", "9999999", "0.", "%", "-"])


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.one_of(st.text(max_size=30), st.lists(WORDS, max_size=8).map(" ".join)))
def test_no_words_break_the_readers(said):
    at = when_in(said, NOW.date()).moment(NOW)
    assert at is None or at.tzinfo is None
    assert len(sum_in(said)) < 1000
