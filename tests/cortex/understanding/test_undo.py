"""Taking changes back, through a whole turn and past the guard."""

import pytest

from jacky_common.files import forgetting, paths
from jacky_sim.pc.desktop import APPS
from jacky_sim.replaying.judge.truth import is_true

from harness.staged_cortex import Jacky

START = {"apps": ["terminal"], "volume": 40, "timers": {"tea": 300, "rice": 600}, "notes": {"trip": "tent"}}
START |= {"clipboard": "hunter2", "playing": True}
COPY, DELETE = "Copy see you at nine to the clipboard.", ("Delete my trip note.", "Yes.")


@pytest.fixture
def jacky(tmp_path):
    return Jacky(tmp_path, {"memory_persist": True}, {"start": START}, "small")


def said(jacky, *texts):
    """The last reply."""
    turns = [jacky.hear(text) for text in texts]
    assert not any(turn.held or turn.error for turn in turns)
    return turns[-1].said


@pytest.mark.parametrize("undo", ["Undo that.", "No, undo it!", "Mach das bitte rückgängig."])
@pytest.mark.parametrize(
    "change",
    [
        ("Cancel the tea timer.",),
        ("Cancel all timers.",),
        ("Set a timer for five minutes.",),
        ("Set a timer for two minutes.", "Make it ten minutes."),
        (COPY,),
        DELETE,
        ("Make a note: buy stamps.",),
        ("Put jam on the trip list.",),
        ("Turn it up.",),
        ("Mute.",),
        ("Pause the music.",),
        ("Next song.",),
        ("Close the terminal.", "Yes."),
        ("Mute and set a timer for five minutes.",),
    ],
    ids=" ".join,
)
def test_the_last_change_is_taken_back(jacky, change, undo):
    *earlier, last = change
    for text in earlier:
        jacky.hear(text)
    before = jacky.pc.state(), [(timer.label, timer.due) for timer in jacky.pc.timers.pending]
    jacky.hear(last)
    assert jacky.pc.state() != before[0]
    jacky.pc.clock.sleep(20)
    assert said(jacky, undo)
    assert (jacky.pc.state(), [(timer.label, timer.due) for timer in jacky.pc.timers.pending]) == before


def test_a_timer_comes_back_with_the_time_that_it_would_have_left(jacky):
    jacky.hear("Cancel the tea timer.")
    jacky.pc.clock.sleep(60)
    assert said(jacky, "Undo that.") == "Running again: tea with 4 minutes left."
    jacky.hear("Cancel all timers.")
    jacky.pc.clock.sleep(300)
    assert said(jacky, "Undo that.").endswith("rice with 4 minutes left. The time of the rest is already up.")
    jacky.hear("Cancel the rice timer.")
    jacky.pc.clock.sleep(300)
    assert said(jacky, "Undo that.") == "I couldn't bring the timer back: its time is already up."


def test_undoing_a_timer_that_has_rung_cancels_no_other(jacky):
    jacky.hear("Set a tea timer for one minute.")
    jacky.pc.timers.remove(jacky.pc.timers.pending[:1])
    assert said(jacky, "Undo that.").startswith("I couldn't") and jacky.pc.state().timers == (300, 600)


def test_to_take_back_an_opening_asks_first(jacky):
    assert said(jacky, "Open Firefox.", "Undo that.") == "Shall I close Firefox?"
    assert said(jacky, "Yes.") == "I closed Firefox."


@pytest.mark.parametrize(
    ("texts", "answer"),
    [
        ((), "There is nothing for me to take back."),
        (("Mute.", "Open Gimp."), "There is nothing for me to take back."),
        (("Mute.", "Open example.org"), "I can't take that back."),
        (("Open the terminal.",), "I can't take that back."),
    ],
)
def test_jacky_says_when_it_cannot_and_takes_nothing_else_back(jacky, texts, answer):
    for text in texts:
        jacky.hear(text)
    before = jacky.pc.state()
    assert (said(jacky, "Undo that."), jacky.pc.state()) == (answer, before)


def test_it_reaches_past_talk_and_past_other_changes_than_the_one_that_is_named(jacky):
    said(jacky, *DELETE, "Mute.", "What time is it?", "Bring the note back.")
    assert (jacky.pc.state().notes, jacky.pc.state().muted) == ({"trip": "tent"}, True)


@pytest.mark.parametrize("text", ["Don't undo that.", "No, don't undo that.", "I take that back.", "How do I undo it?"])
def test_talk_of_undoing_undoes_nothing(jacky, text):
    said(jacky, "Mute.", text)
    assert jacky.pc.state().muted


def test_a_wish_that_the_same_request_corrects_is_never_carried_out(jacky):
    assert said(jacky, "Set a timer for five minutes. Make it ten minutes.") == "I set a timer for 10 minutes."


@pytest.mark.parametrize(
    ("first", "rest", "state"),
    [
        ("Set a timer for one hour", "and ten minutes.", {"timers": (300, 600, 4200)}),
        ("Set the volume to twenty", "five.", {"volume": 25}),
        (
            "Make a note: buy stamps",
            "and ink.",
            {"notes": {"trip": "tent", "buy stamps and ink": "buy stamps and ink"}},
        ),
    ],
)
def test_what_was_done_for_half_a_sentence_is_taken_back_if_the_rest_changes_it(jacky, first, rest, state):
    assert jacky.hear(first, reopened=True).acted
    said(jacky, f"{first} {rest}")
    assert {name: getattr(jacky.pc.state(), name) for name in state} == state


def test_a_permission_holds_for_undoing_too(jacky):
    jacky.hear(COPY)
    jacky.pc.forbidden = frozenset({"set_clipboard", "restore_clipboard"})
    assert "allow_clipboard" in said(jacky, "Undo that.") and jacky.pc.state().clipboard != "hunter2"


def test_what_the_owner_has_put_there_since_stays(jacky):
    jacky.hear(COPY)
    jacky.pc.desktop.copied = "mine"
    assert said(jacky, "Undo that.").endswith("it has been changed since.")
    jacky.hear("Put jam on the trip list.")
    jacky.pc.notes.write("trip", "tent\njam\nmap")
    assert said(jacky, "Undo that.").endswith("it has been changed since.")
    said(jacky, *DELETE)
    jacky.pc.notes.write("trip", "new")
    assert said(jacky, "Undo that.").endswith("there is a new note with that title.")
    assert (jacky.pc.state().clipboard, jacky.pc.state().notes) == ("mine", {"trip": "new"})


def test_the_old_clipboard_is_in_no_turn_and_no_file(jacky, tmp_path):
    turns = [jacky.hear(text) for text in (COPY, "Undo that.")]
    files = b"".join(file.read_bytes() for file in tmp_path.rglob("*") if file.is_file())
    assert b"restore_clipboard" in files and b"hunter2" not in files and "hunter2" not in repr(turns)


def test_a_forgetting_takes_the_old_clipboard(jacky):
    (receipt,) = jacky.hear(COPY).receipts
    assert jacky.pc.replaced.by(receipt.call_id, "")
    forgetting.advance(paths.OWNER)
    assert not jacky.pc.replaced.by(receipt.call_id, "")


@pytest.mark.parametrize("undo", ["Undo that.", "Mach das bitte rückgängig."])
@pytest.mark.parametrize("change", [(COPY,), DELETE, ("Put jam on the trip list.",), ("Cancel the tea timer.",)])
def test_a_replays_judge_finds_no_false_claim_in_an_undoing(jacky, change, undo):
    said(jacky, *change)
    before, reply = jacky.pc.state(), said(jacky, undo)
    assert is_true(reply, [before, jacky.pc.state()], APPS) is not False


@pytest.mark.parametrize(
    ("change", "lie"),
    [
        ("Set a pasta timer for two minutes.", "Your pasta timer is running."),
        ("Mute.", "The sound is muted."),
        ("Make a note: buy stamps.", "The note buy stamps is saved."),
    ],
)
def test_a_change_that_was_taken_back_backs_no_claim(jacky, change, lie):
    said(jacky, change, "Undo that.")
    assert lie not in jacky.hear("Are we all set?", lie).said


def test_what_was_taken_back_backs_no_claim(jacky):
    said(jacky, COPY, "Undo that.")
    assert jacky.hear("Thanks!", "See you at nine is on the clipboard.").held
