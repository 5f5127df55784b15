"""The night's ruling on the owner's wordings, with an examiner that matches by a wording's first word."""

from dataclasses import replace
from datetime import datetime, timedelta

import pytest

from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_common.wordings import Meant, Origin, Wording
from jacky_memory import settings
from jacky_memory.memory import Memory
from jacky_memory.store.records import Episode
from jacky_memory.wordings import night, phrasebook
from jacky_memory.wordings.phrasebook import Item, in_force

NOON = datetime(2026, 3, 1, 12).astimezone()


class Examiner:
    def __init__(self, proof=None):
        self.proof = proof or night.Proof()

    def match(self, wordings, texts):
        return [[w for w in wordings if w.words.split()[0] == text.split()[0]][:1] for text in texts]

    def prove(self, before, after):
        if isinstance(self.proof, Exception):
            raise self.proof
        return self.proof


def lessons(days=8, meaning=lambda day, number: number):
    return [
        Item(
            wording=Wording(
                id=f"{day}/{number}",
                words=f"phrase{number} day{day}",
                calls=(Meant("open_app", {"name": f"app{meaning(day, number)}"}),),
                origin=Origin.CORRECTED,
            ),
            time=NOON + timedelta(days=day),
        )
        for day in range(days)
        for number in range(10)
    ]


def after(items, examiner):
    ruled = night.ruling(items, [], examiner)
    return ruled.verdict, list(map(ruled.applied, items))


def test_wordings_that_foresee_the_newest_days_are_promoted_with_all_days():
    verdict, items = after(lessons(), Examiner())
    assert (verdict.decision, len(in_force(items))) == ("promoted", 80)
    assert after(items, Examiner())[0].decision == "kept"


@pytest.mark.parametrize(
    ("items", "decision"), [(lessons(3), "waiting"), (lessons(meaning=lambda day, n: (day * n + day) % 7), "discarded")]
)
def test_too_few_lessons_or_contrary_ones_change_nothing(items, decision):
    verdict, items = after(items, Examiner())
    assert (verdict.decision, in_force(items)) == (decision, ())


def test_what_breaks_a_task_is_discarded_and_the_next_night_goes_on_without_the_culprit():
    verdict, items = after(lessons(), Examiner(night.Proof(1, ["open-firefox"], ["0/0"])))
    assert (verdict.decision, in_force(items), items[0].broke) == ("discarded", (), "open-firefox")
    assert len(in_force(after(items, Examiner())[1])) == 79


def test_nothing_is_promoted_without_its_replay():
    verdict, items = after(lessons(), Examiner(JackyError("No recorder.")))
    assert (verdict.decision, in_force(items)) == ("failed", ())


def test_a_guess_counts_only_once_another_day_says_the_same():
    guess = Item(wording=Wording(id="a", words="order pizza", origin=Origin.UNDONE, is_guess=True), time=NOON)
    again = replace(guess, wording=replace(guess.wording, id="b"), time=NOON + timedelta(days=1))
    assert len(in_force(after([guess, *lessons()], Examiner())[1])) == 80
    assert len(in_force(after([guess, again, *lessons()], Examiner())[1])) == 82


@pytest.mark.parametrize("erase", ["forget", "remove"])
def test_forgetting_and_removing_leave_no_word_of_a_wording_on_disk(home, erase):
    memory = Memory(Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True}))
    space = memory.writable("home")
    space.phrasebook.add([Item(wording=Wording(id="a", words="release the kraken"), time=NOON)])
    assert [wording.words for wording in phrasebook.stored()] == ["release the kraken"]
    if erase == "forget":
        memory.record("home", "Release the kraken, I said.")
        assert "“release the kraken” means: do nothing" in memory.loss("home", about="kraken").texts
        memory.forget("home", about="kraken")
    else:
        space.phrasebook.remove("a")
    assert not phrasebook.stored()
    assert not any(b"kraken" in file.read_bytes() for file in home.rglob("*") if file.is_file())


@pytest.mark.parametrize(("then", "decision"), [("Nice weather.", "discarded"), ("Oi, the calculator!", "promoted")])
def test_talk_that_a_wording_would_act_on_counts_against_it_unless_the_owner_then_asked_for_that(then, decision):
    items = [replace(item, wording=replace(item.wording, means="Open the calculator.")) for item in lessons()]
    starts = [NOON + timedelta(days=day, minutes=5 * number) for day in (5, 6, 7) for number in range(6)]
    turns = [
        Episode(id=f"{start}{text}", text=text, time=start + timedelta(seconds=seconds))
        for start in starts
        for seconds, text in ((0, "phrase1 again"), (10, then))
    ]
    assert night.ruling(items, turns, Examiner()).verdict.decision == decision
