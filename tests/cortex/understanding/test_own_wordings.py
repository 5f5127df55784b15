"""What a turn teaches of the owner's way of speaking, and what the planner makes of it."""

import pytest

from jacky_common.wordings import Meant, Origin, Wording
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.understanding.advisers import NoAdviser
from jacky_cortex.understanding.context import Context, Toolbox
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS

from harness.staged_cortex import Jacky, planner

PAUSE = (Meant("media", {"action": "pause"}),)


@pytest.fixture
def jacky(tmp_path):
    return Jacky(tmp_path, {}, {"start": {"playing": True, "notes": {"plans": "Oslo"}}}, "small")


def knowing(jacky, *pairs, general=True):
    found = (Wording(id=words, words=words, calls=calls, is_general=general) for words, calls in pairs)
    jacky.reminder = Reminder(wordings=tuple(found))


def calls(turn):
    return [(receipt.tool, receipt.outcome) for receipt in turn.receipts if receipt.changes_world]


def plan_of(jacky, request):
    return planner().plan(request, Toolbox((*jacky.pc.tools(), *MEMORY_TOOLS)), Context(), NoAdviser())


@pytest.mark.parametrize(
    ("request_", "words"),
    [
        ("When I say lights out, pause the music.", "lights out"),
        ("whenever I say drop anchor pause the music", "drop anchor"),
        ("From now on, feed the goat means pause the music.", "feed the goat"),
        ("Wenn ich Zapfenstreich sage, pausiere die Musik.", "Zapfenstreich"),
    ],
)
def test_teaching_outright_keeps_the_words_and_does_nothing_now(jacky, request_, words):
    (wish,) = plan_of(jacky, request_)
    assert (wish.tool, wish.arguments["words"]) == ("learn_wording", words)
    assert wish.arguments["calls"] == [{"tool": "media", "arguments": {"action": "pause"}}]


@pytest.mark.parametrize(
    ("request_", "tool"),
    [
        ("Take the sound off mute.", "set_muted"),
        ("Every Monday at 7 pm, remind me to wheel the bins out.", "set_reminder"),
        ("Start a 6 minute timer for the eggs.", "set_timer"),
        ("Another timer for nine minutes.", "set_timer"),
        ("Nicht so laut bitte!", "set_volume"),
        ("Try another song.", "media"),
    ],
)
def test_a_plain_wish_that_sounds_like_a_lesson_teaches_nothing_and_takes_nothing_back(jacky, request_, tool):
    jacky.hear("Set a timer for two minutes.")
    turn = jacky.hear(request_)
    assert ([wish.tool for wish in turn.plan], list(turn.lessons)) == ([tool], [])


@pytest.mark.parametrize("correction", ["I'll say it plain for you: Open Firefox.", "Listen again: Open Firefox."])
def test_a_wish_after_a_mere_hint_of_a_correction_is_asked_about_and_then_is_the_lesson(jacky, correction):
    jacky.hear("Cast the big net.")
    assert not calls(jacky.hear(correction))
    (lesson,) = jacky.hear("Yes.").lessons
    assert (lesson.words, lesson.calls[0].tool, lesson.is_guess) == ("Cast the big net.", "open_app", False)


@pytest.mark.parametrize("request_", ["Forget what lights out means.", "Do you know what pause the music means?"])
def test_words_about_a_meaning_teach_none(jacky, request_):
    assert "learn_wording" not in [wish.tool for wish in plan_of(jacky, request_)]


def test_a_wish_that_follows_a_greeting_is_no_rephrasing_of_it(jacky):
    jacky.hear("Good morning!")
    assert not jacky.hear("Open Firefox.").lessons


@pytest.mark.parametrize("words", ["yes", "stop", "never mind"])
def test_a_yes_a_no_and_a_stop_keep_their_meaning(jacky, words):
    assert not any(wish.is_call for wish in plan_of(jacky, f"When I say {words}, open the calculator."))


def test_a_taught_wording_holds_for_its_own_words_alone_and_beside_another_wish(jacky):
    knowing(jacky, ("feed the goat", PAUSE), general=False)
    assert not calls(jacky.hear("I must feed the goat tomorrow."))
    assert calls(jacky.hear("Okay, feed the goat please")) == [("media", "succeeded")]
    assert [tool for tool, _ in calls(jacky.hear("Feed the goat and open Firefox."))] == ["media", "open_app"]


def test_a_remark_that_borrows_a_learned_phrase_changes_nothing(jacky):
    said = ("Release the red panda.", "Red panda, please.", "Okay, I need the red panda.", "Get the red panda out.")
    knowing(jacky, *((words, PAUSE) for words in said))
    (wish,) = jacky.hear("The kids loved the red panda at the zoo.").plan
    assert (wish.tool, wish.is_call) == ("media", False)
    assert calls(jacky.hear("My neighbour is drilling, so release the red panda.")) == [("media", "succeeded")]


def test_a_learned_wording_takes_new_numbers_and_no_negation(jacky):
    pairs = [
        (f"{lead} the kraken {n}", (Meant("set_timer", {"seconds": 60 * n}),))
        for lead, n in (("give", 9), ("allow", 4))
    ]
    knowing(jacky, *pairs)
    assert jacky.hear("give the kraken eleven").receipts[0].arguments["seconds"] == 660
    assert not calls(jacky.hear("don't give the kraken 9"))


def test_a_wording_lowers_no_permission_and_skips_no_yes(tmp_path):
    jacky = Jacky(tmp_path, {}, {"start": {"without": ["media"], "notes": {"plans": "Oslo"}}}, "small")
    plain = calls(jacky.hear("Delete the note plans."))
    jacky = Jacky(tmp_path / "again", {}, {"start": {"without": ["media"], "notes": {"plans": "Oslo"}}}, "small")
    knowing(jacky, ("feed the goat", PAUSE), ("burn the maps", (Meant("delete_note", {"title": "plans"}),)))
    assert not calls(jacky.hear("Feed the goat."))
    assert calls(jacky.hear("Burn the maps.")) == plain


@pytest.mark.parametrize("lead", ["No, I meant", "Don't be daft, it means", "Wrong. When I say that, I mean"])
def test_a_correction_is_carried_out_and_pairs_the_earlier_words_with_its_plan(jacky, lead):
    first = jacky.hear("Feed the goat.")
    second = jacky.hear(f"{lead} pause the music.")
    assert calls(second) == [("media", "succeeded")]
    (lesson,) = second.lessons
    assert (lesson.id, lesson.words, lesson.calls, lesson.origin) == (first.id, "Feed the goat.", PAUSE, "corrected")


def test_a_correction_that_names_only_the_thing_takes_its_value_from_the_earlier_words(jacky):
    jacky.hear("Turn it up to twelve.")
    jacky.hear("No, I meant the timer.")
    assert (jacky.pc.state().timers, jacky.pc.state().volume) == ((720,), 50)


def test_a_rephrasing_is_a_guess_and_a_change_of_mind_no_lesson(jacky):
    jacky.hear("Feed the goat.")
    (lesson,) = jacky.hear("Pause the music.").lessons
    assert (lesson.origin, lesson.is_guess) == (Origin.REPHRASED, True)
    jacky.hear("Open Firefox.")
    assert not jacky.hear("No, I meant Spotify.").lessons
    jacky.hear("Open the calculator.")
    assert not jacky.hear("Undo that.").lessons


def test_an_answer_to_did_you_mean_is_a_lesson(jacky):
    asked = jacky.hear("Close Firefox in ten minutes.")
    (lesson,) = jacky.hear("No.").lessons
    assert (lesson.id, lesson.calls, lesson.origin) == (asked.id, (), Origin.ANSWERED)


def test_an_undo_takes_back_the_use_of_a_learned_wording(jacky):
    knowing(jacky, ("feed the goat", PAUSE))
    (used,) = jacky.hear("Feed the goat.").lessons
    (undone,) = jacky.hear("Undo that.").lessons
    assert (used.origin, undone.id, undone.calls, undone.origin) == (Origin.USED, used.id, (), Origin.UNDONE)


def test_a_guest_teaches_nothing(jacky):
    jacky.hear("Feed the goat.", workspace="guest-a")
    assert not jacky.hear("No, I meant pause the music.", workspace="guest-a").lessons


@pytest.mark.parametrize(("request_", "name"), [("Öffne Spotify.", "Spotify"), ("Öffne den Editor.", "Editor")])
def test_a_verb_with_an_umlaut_is_as_sure_as_any(jacky, request_, name):
    assert [receipt.arguments for receipt in jacky.hear(request_).receipts] == [{"name": name}]
