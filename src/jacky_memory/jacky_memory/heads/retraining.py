"""One head's night: which lessons it trains on, and whether the retrain takes the current version's place."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

import numpy as np

from jacky_memory.heads import inputs, trust
from jacky_memory.heads.lessons import Head
from jacky_memory.heads.standing import KEPT_VERSIONS, Decision, Score, Standing, Version
from jacky_memory.heads.trust import MIN_HELD_OUT, MIN_HELD_OUT_DAYS, MIN_TRAINED_ON, Lessons
from jacky_memory.heads.weights import Baselines, Numbers, Task, Trained, Weights

REACTION_EXCHANGES = 300

ODD_DAY_LESSONS = 10
"""Fewer cannot show that a day contradicts a version."""
CHANGE_DAYS, CHANGE_WITHIN = 3, 7
"""So many odd days among the newest are no fault of the labels: the user has changed, and the version is stale."""


@dataclass(frozen=True)
class Ruling:
    standing: Standing
    decision: Decision
    reason: str


@dataclass(frozen=True)
class Retrain:
    head: Head
    standing: Standing
    training: Lessons
    held_out: Lessons

    @property
    def task(self) -> Task:
        return Task(
            self.training.inputs, self.training.labels, len(inputs.PLAIN[self.head]), (*inputs.rules(self.head),)
        )

    def ruling(self, trained: Trained) -> Ruling:
        """Every kept version is scored anew, so that trust is always tonight's, also after a rollback."""
        name, baseline = self._best_baseline(trained.baselines)

        def scored(weights: Weights) -> Score:
            own = _errors(weights, self.held_out)
            return Score(
                held_out=len(own),
                baseline=name,
                baseline_error=float(baseline.mean()),
                error=float(own.mean()),
                trust=trust.trust(own, baseline, self.held_out.days),
            )

        candidates = ((scored(weights), weights) for weights in (trained.head, trained.adapted) if weights)
        new, chosen = min(candidates, key=lambda candidate: (not candidate[0].trust, candidate[0].error))
        versions = tuple(replace(version, score=scored(version.weights)) for version in self.standing.versions)
        standing = replace(self.standing, versions=versions, attempt=new)
        old = standing.current
        if new.trust and (old is None or new.error < old.score.error):
            days, number = tuple(self.training.by_day()), standing.last_number + 1
            version = Version(number=number, weights=chosen, days=days, baselines=trained.baselines, score=new)
            versions = (*versions, version)[-KEPT_VERSIONS:]
            standing = replace(standing, versions=versions, chosen=number, last_number=number, why=why(version))
            return Ruling(standing, Decision.PROMOTED, standing.why)
        if old is None:
            reason = f"The retrain {_against_baseline(new)}."
            return Ruling(replace(standing, why=reason), Decision.WAITING, reason)
        if chosen == old.weights:
            return unchanged(replace(standing, why=why(old)), "The new lessons are all held out for now.")
        if new.error < old.score.error:
            reason = f"The retrain {_against_baseline(new)}."
        else:
            reason = f"The retrain's error was {new.error:.4f}, and version {old.number}'s {old.score.error:.4f}."
        return Ruling(replace(standing, why=why(old)), Decision.DISCARDED, f"{reason} {why(old)}")

    def _best_baseline(self, fitted: Baselines) -> tuple[str, Numbers]:
        """The constant is the best in hindsight. Bad labels spoil tonight's rules, so older ones take part."""
        names, current, labels = inputs.rules(self.head), self.standing.current, self.held_out.labels
        rivals = [("a constant", trust.errors(np.full_like(labels, labels.mean()), labels))]
        for own in [fitted, current.baselines] if current else [fitted]:
            rivals += [(names[column], _errors(weights, self.held_out)) for column, weights in own.rules.items()]
        return min(rivals, key=lambda rival: rival[1].mean())


def tasks_of(retrains: Sequence[Retrain]) -> list[Task]:
    """The heads share their adapter, so it must not see a day that any of them is tested on."""
    first = min((int(retrain.held_out.days.min()) for retrain in retrains), default=0)
    return [replace(retrain.task, shared=int((retrain.training.days < first).sum())) for retrain in retrains]


def planned(head: Head, lessons: Lessons, standing: Standing) -> Retrain | Ruling:
    """What to train and test on, or why there is nothing to train tonight."""
    days, current = lessons.by_day(), standing.current
    odd = _odd_days(lessons, current) if current and standing.trust and days else set()
    if current and max(days, default=0) in odd:
        reason = f"The lessons of {date.fromordinal(max(days))} contradict version {current.number}, which stays."
        return Ruling(standing, Decision.DISCARDED, f"{reason} They are set aside unless more days agree with them.")
    lessons = lessons.on(days.keys() - odd) if odd else lessons
    held = trust.held_out_days(lessons, {day for version in standing.versions for day in version.days})
    training, held_out = lessons.on(days.keys() - held), lessons.on(held)
    if head is Head.REACTION and len(lessons) < REACTION_EXCHANGES:
        reason = f"It waits for lessons about {REACTION_EXCHANGES} exchanges, and has {len(lessons)}."
    elif len(held) < MIN_HELD_OUT_DAYS or len(days) <= MIN_HELD_OUT_DAYS:
        reason = f"It needs lessons on {MIN_HELD_OUT_DAYS} days to be tested on and on one before, and has {len(days)}."
    elif len(held_out) < MIN_HELD_OUT or len(training) < MIN_TRAINED_ON:
        reason = (
            f"It needs {MIN_HELD_OUT} lessons on its newest days to be tested on, and {MIN_TRAINED_ON} on earlier days "
            f"to learn from. It has {len(held_out)} and {len(training)}."
        )
    else:
        return Retrain(head, standing, training, held_out)
    untested = tuple(replace(version, score=replace(version.score, trust=0.0)) for version in standing.versions)
    return Ruling(replace(standing, versions=untested, why=reason), Decision.WAITING, reason)


def unchanged(standing: Standing, reason: str) -> Ruling:
    if standing.current:
        return Ruling(standing, Decision.KEPT, f"{reason} {why(standing.current)}")
    return Ruling(standing, Decision.WAITING, f"{reason} {standing.why}".strip())


def why(version: Version) -> str:
    """That a version is used, or not."""
    if version.score.trust:
        adapted = ", with the backbone's adapter," if version.weights.adapter else ""
        return f"Version {version.number}{adapted} {_against_baseline(version.score)}."
    return f"Version {version.number} has lost its trust: it {_against_baseline(version.score)}."


def _against_baseline(score: Score) -> str:
    versus = f"{score.baseline} on {score.held_out} held-out lessons"
    if score.trust:
        return f"beats {versus}, with at least {score.trust:.1%} less error"
    if score.error < score.baseline_error:
        return f"is ahead of {versus}, but by so little that it may be luck"
    return f"does no better than {versus}"


def _errors(weights: Weights, lessons: Lessons) -> Numbers:
    return trust.errors(weights.chances(lessons.inputs), lessons.labels)


def _odd_days(lessons: Lessons, version: Version) -> set[int]:
    """The days, new to a version, on which it is surely worse than a constant: their labels look corrupted."""
    losses = _errors(version.weights, lessons) - _errors(version.baselines.constant, lessons)
    new = [day for day, size in lessons.by_day().items() if day not in version.days and size >= ODD_DAY_LESSONS]
    odd = {day for day in new if trust.lower_bound(losses[lessons.days == day]) > 0}
    return odd if len(odd.intersection(new[-CHANGE_WITHIN:])) < CHANGE_DAYS else set()
