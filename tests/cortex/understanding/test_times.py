"""A request with a time in it, through the planner."""

import pytest

from jacky_console.graphless import default_pc
from jacky_cortex.understanding.advisers import NoAdviser
from jacky_cortex.understanding.context import Context, Toolbox
from jacky_cortex.understanding.planner import Planner
from jacky_cortex.understanding.times import with_times
from jacky_language.detection import language_of


@pytest.fixture(scope="module")
def plan():
    planner, toolbox = Planner(), Toolbox(tuple(default_pc()[0]))

    def planned(request, **context):
        language = language_of(request)
        *_, wish = planner.plan(request, toolbox, Context(language=language, **context), NoAdviser())
        return with_times(wish, toolbox.get(wish.tool), lambda *_: "2027-03-10T14:20", language) if wish.tool else wish

    return planned


@pytest.mark.parametrize(
    ("said", "at"),
    [
        ("Add a dentist appointment on Tuesday at twenty past ten", "2027-03-16T10:20"),
        ("Put a doctor's appointment in for tomorrow at 2:40", "2027-03-11T14:40"),
        ("Put dinner with Sue in my calendar for Friday at eight", "2027-03-12T20:00"),
        ("Remind me at three tomorrow to water the plants", "2027-03-11T15:00"),
        ("Trag mir für Montag 10 Uhr 30 Friseur ein", "2027-03-15T10:30"),
        ("Remind me at 6 p.m. to book a table for Saturday", "2027-03-10T18:00"),
        ("I'm seeing Tom at midday this Friday, put it in the diary", "2027-03-12T12:00"),
        ("Erinnere mich um Mitternacht daran, Jonas zu gratulieren", "2027-03-11T00:00"),
    ],
)
def test_the_wish_is_found_and_its_occasion_tells_the_half_of_the_day(plan, said, at):
    assert (wish := plan(said)).is_call and wish.arguments["at"] == at


@pytest.mark.parametrize(
    "said",
    [
        "Remind me tomorrow at eight to take my pills",
        "Remind me tomorrow at nine to book dinner",
        "Set an alarm for four on Saturday",
        "Put a call with Marcus in the calendar for Thursday at half past eight",
    ],
)
def test_where_both_halves_fit_jacky_asks(plan, said):
    assert plan(said).says == "In the morning or in the evening?"


@pytest.mark.parametrize(
    ("answer", "is_taken"),
    [
        ("oh, in the morning of course", True),
        ("I know it's brutal, but they want us on site by six", False),
        ("whats the weather doing tomorrow, i still dont own a raincoat", False),
    ],
)
def test_a_remark_with_a_time_in_it_answers_no_question(plan, answer, is_taken):
    asked = plan("set an alarm for four thirty")
    assert (plan(answer, pending=asked, is_answer=True).tool == "set_alarm") == is_taken


def test_a_second_coat_is_no_length_of_time(plan):
    assert plan("Set a timer for an hour and a quarter, the paint needs a second coat").arguments["seconds"] == 4500


@pytest.mark.parametrize(
    ("said", "kind"),
    [
        ("Lösch den Wecker wieder.", "alarm"),
        ("Lösch die Erinnerung wieder.", "reminder"),
        ("Borra la alarma.", "alarm"),
        ("Delete the reminder.", "reminder"),
    ],
)
def test_an_entry_is_cancelled_by_its_kind_alone(plan, said, kind):
    assert ((wish := plan(said)).tool, wish.arguments["kind"]) == ("cancel_entry", kind)
