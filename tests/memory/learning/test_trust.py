from dataclasses import replace

import numpy as np
import pytest

from jacky_memory.heads import trust
from jacky_memory.heads.lessons import Head
from jacky_memory.heads.standing import KEPT_VERSIONS, Decision
from jacky_memory.refusals import Refusal


def test_trust_is_the_lower_bound_of_the_gain_over_the_baselines_error():
    baseline, own = np.full(50, 0.25, np.float32), np.float32([0.0, 0.2] * 25)
    t_99 = 2.405  # from a table of Student's t, for 49 degrees of freedom
    days = np.arange(50) // 10
    assert trust.trust(own, baseline, days) == pytest.approx((0.15 - t_99 * 0.1 / 49**0.5) / 0.25, abs=1e-3)
    assert trust.trust(own[:29], baseline[:29], days[:29]) == 0
    assert trust.trust(np.float32([0.0, 0.48] * 25), baseline, days) == 0
    assert trust.trust(baseline - 0.002, baseline, days) == 0


def test_a_gain_must_hold_from_day_to_day():
    baseline, days = np.full(120, 0.25, np.float32), np.arange(120) // 30
    lucky_day = np.float32([0.0] * 30 + [0.25] * 90)
    assert trust.trust(lucky_day, baseline, days) == 0
    assert trust.trust(lucky_day, baseline, np.arange(120) % 5) > 0.1
    assert trust.trust(np.zeros(120, np.float32), baseline, days // 2) == 0


def test_one_day_is_never_split_however_many_lessons_it_has(pupil):
    pupil.day(500)
    assert pupil.night().decision is Decision.WAITING
    assert "and has 1." in pupil.status()["why"]
    assert pupil.heads.predict(Head.APPRAISAL, ["we won"]) is None
    for size in (10, 10, 9):
        pupil.day(size)
    assert "It has 529 and 0." in pupil.night().reason
    pupil.day(1)
    assert pupil.night().decision is Decision.PROMOTED
    assert pupil.status()["held_out"] == 30
    assert (
        pupil.heads.predict(Head.APPRAISAL, ["we won"]) > 0.9 > 0.1 > pupil.heads.predict(Head.APPRAISAL, ["we lost"])
    )


def test_no_kept_version_is_ever_scored_on_a_day_that_it_trained_on(pupil):
    retrains = 0
    for size in [25, 35, 13, 12, 200, 31, 1, 1, 60, 5, 400, 2]:
        lessons = pupil.day(size)
        if size == 60:  # arrives late, as by an import, and makes the older days weigh more
            pupil.heads.teach(replace(one, about=f"old{one.about}", time=one.time.replace(day=9)) for one in lessons)
        pupil.heads.embed(steps=100)
        if held_out := getattr(step := pupil.heads.plan().steps[Head.APPRAISAL], "held_out", None):
            seen = {day for version in step.standing.versions for day in version.days} | {*step.training.by_day()}
            assert seen.isdisjoint(held_out.by_day())
            retrains += 1
        pupil.night()
    assert retrains == 9
    assert 1 < len(pupil.status()["versions"]) <= KEPT_VERSIONS


def test_what_length_alone_can_do_earns_nothing(pupil):
    for _ in range(6):
        pupil.wait(days=1)
        sizes = [pupil.chance.randint(1, 40) for _ in range(60)]
        pupil.heads.teach(pupil.lesson("so" + "." * n, float(pupil.chance.random() < (n / 40))) for n in sizes)
        assert pupil.night().trust == 0
    assert pupil.status()["baseline"] == "length alone"
    assert "length alone" in pupil.status()["why"]


@pytest.mark.parametrize("label", [lambda chance: chance.random() < 0.5, lambda _: True], ids=["random", "all alike"])
def test_labels_that_teach_nothing_earn_nothing(pupil, label):
    for _ in range(12):
        pupil.day(label=lambda _: label(pupil.chance))
        assert pupil.night().decision is Decision.WAITING
    assert not pupil.status()["used"]


def test_reaction_waits_for_300_exchanges(pupil):
    for size in (100, 100, 50, 49):
        pupil.day(size, head=Head.REACTION)
    assert "300 exchanges, and has 299" in pupil.night(Head.REACTION).reason
    pupil.day(1, head=Head.REACTION)
    assert pupil.night(Head.REACTION).trust > 0.5


def test_a_retrain_that_scores_worse_is_discarded(pupil):
    first = pupil.day()
    before = pupil.trusting()
    pupil.heads.teach(replace(lesson, label=1 - lesson.label) for lesson in first)
    assert pupil.night().decision is Decision.DISCARDED
    assert pupil.heads.weights(Head.APPRAISAL) == before.current.weights


def test_labels_that_spoil_the_baselines_do_not_flatter_the_current_version(pupil):
    first = pupil.day(200)
    before = pupil.trusting()
    pupil.heads.teach(replace(lesson, label=1) for lesson in first)
    pupil.night()
    assert pupil.status()["baseline_error"] == pytest.approx(before.current.score.baseline_error, abs=0.01)


def test_a_corrupted_day_is_discarded_and_never_trained_on(pupil):
    before = pupil.trusting()
    corrupted = pupil.day(300, label=lambda good: not good)[0].time.toordinal()
    outcome = pupil.night()
    assert (outcome.decision, outcome.trust) == (Decision.DISCARDED, before.trust)
    assert "2026-05-13 contradict version" in outcome.reason
    after = pupil.trusting(days=8)
    assert max(after.current.days) > corrupted
    assert corrupted not in after.current.days


@pytest.mark.parametrize("label", [lambda _, good: not good, lambda chance, _: chance.random() < 0.5])
def test_a_stale_head_loses_its_trust(pupil, label):
    pupil.trusting(days=8)
    for _ in range(3):
        pupil.day(label=lambda good: label(pupil.chance, good))
        outcome = pupil.night()
    assert outcome.trust == 0
    assert "has lost its trust" in pupil.status()["why"]
    assert pupil.heads.predict(Head.APPRAISAL, ["we won"]) is None


def test_lessons_that_are_all_held_out_keep_the_version(pupil):
    pupil.trusting()
    pupil.heads.teach([pupil.lesson("we won", 1)])
    assert pupil.night().decision is Decision.KEPT
    assert pupil.status()["held_out"] == 121


def test_a_rollback_lasts_until_there_are_new_lessons(pupil):
    *_, earlier, latest = pupil.trusting(days=6).versions
    pupil.curate("rollback", head="appraisal")
    pupil.restart(pupil.memory.embedder)
    assert pupil.night().decision is Decision.KEPT
    assert pupil.heads.weights(Head.APPRAISAL) == earlier.weights
    pupil.curate("rollback", head="appraisal", version=latest.number)
    assert pupil.heads.weights(Head.APPRAISAL) == latest.weights
    pupil.curate("rollback", head="appraisal", version=0)
    assert not pupil.status()["used"]
    pupil.day()
    assert pupil.night().decision is Decision.PROMOTED


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"head": "appraisal", "version": 9}, "no version 9; it has 1"),
        ({"head": "appraisal", "version": -1}, "version"),
        ({"head": "interest"}, "no version in use"),
        ({"head": "mood"}, "'importance'"),
    ],
)
def test_a_rollback_to_nowhere_is_refused(pupil, arguments, cause):
    before = pupil.trusting(days=4)
    with pytest.raises(Refusal, match=cause):
        pupil.curate("rollback", **arguments)
    assert pupil.heads.standing(Head.APPRAISAL) == before
