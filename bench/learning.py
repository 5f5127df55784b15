"""Thirty nights of learning on public data, through memory's own lessons, trust rule, store and ranking.

The nights that are timed or killed train in the product's own process. The others call the same training in this one,
since starting torch would take most of their time.
"""

import argparse
import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure as Picture
from threadpoolctl import threadpool_limits

from jacky_common.errors import JackyError
from jacky_memory.heads import retraining
from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.heads.standing import Decision, Standing
from jacky_memory.heads.trust import Lessons
from jacky_memory.heads.weights import Task, Trained
from jacky_memory.learning import adapting, nightly
from jacky_memory.memory import Memory
from jacky_memory.workspace import Workspace
from recall import Conversation, Figure, K, Remembering, conversations, fresh_home, report, switched_on

from parts.learning import days, kills, wordings
from parts.learning.days import DAYS

Diary = Mapping[Head, Sequence[Sequence[Lesson]]]
"""For each head and day, its lessons."""

RUNS, FALSE_TRUST_TARGET = 200, 0.02
SHUFFLED_A_DAY = 20  # lessons for each head
MANY, SECONDS_TARGET = 10_000, 120
PARTS = ("wordings", "nights", "shuffled", "faults", "speed")


def here(tasks: Sequence[Task]) -> list[Trained]:
    return adapting.train_all(tasks)


class Life:
    def __init__(self) -> None:
        self.day = 0
        self.memory = Memory(switched_on(), Remembering(), lambda: days.noon(self.day))

    def holding(self, name: str, talk: Conversation) -> Workspace:
        space = self.memory.writable(name)
        space.record(talk.turns)
        space.embed(len(talk.turns))
        return space

    def live(self, space: Workspace, diary: Diary, nights: int = DAYS) -> Workspace:
        for self.day in range(nights):
            space.heads.teach(lesson for own in diary.values() for lesson in own[self.day])
            nightly.learn(space, here)
        return space


def recall_of(life: Life, space: Workspace, talk: Conversation) -> list[float]:
    hits = (life.memory.search(space.name, question, K, "turn") for question, _ in talk.questions)
    return talk.recall([[hit.id for hit in found] for found in hits])


def thirty_nights(life: Life, diaries: Sequence[Diary], talks: Sequence[Conversation], plot: Path) -> Iterator[Figure]:
    """One life for each conversation, which its heads never see. Only the first has all five heads."""
    fixed, both, alone, trusts = [], [], [], []
    for number, (diary, talk) in enumerate(zip(diaries, talks, strict=True)):
        space = life.holding(f"life{number}", talk)
        life.day = DAYS - 1
        fixed += recall_of(life, space, talk)
        life.live(space, diary)
        trusts.append(space.heads.trust(Head.RELEVANCE))
        if not number:
            draw(space, plot)
            yield from standings(space)
            compare_backbones(space)
        both += recall_of(life, space, talk)
        space.heads.roll_back(Head.IMPORTANCE, 0)
        alone += recall_of(life, space, talk)
    yield Figure(f"least trust of relevance in {len(talks)} lives", min(trusts), "> 0", min(trusts) > 0)
    yield Figure(f"recall@{K}, unseen conversations, no heads", statistics.mean(fixed))
    for name, shares in (("relevance", alone), ("relevance and importance", both)):
        gains = np.subtract(shares, fixed)
        yield Figure(f"  with {name}", statistics.mean(shares), "more", gains.mean() > 0)
        yield Figure("    standard error of the difference", gains.std(ddof=1) / len(gains) ** 0.5)


def standings(space: Workspace) -> Iterator[Figure]:
    for head, by_night in trust_by_night(space).items():
        standing = space.heads.standing(head)
        score = standing.current.score if standing.current else standing.attempt
        first = next((f"from night {night}" for night, trust in enumerate(by_night, 1) if trust), "never")
        print(f"{head}: {space.heads.lessons.sources(head).total():,} lessons, trusted {first}; {score}")
        target = ("> 0", standing.trust > 0) if head in (Head.APPRAISAL, Head.RELEVANCE) else ()
        yield Figure(f"trust after {DAYS} nights, {head}", standing.trust, *target)


def compare_backbones(space: Workspace) -> None:
    """On the last night's lessons, as if no version were kept."""
    retrains = [retraining.planned(head, space.heads.lessons.embedded(head), Standing()) for head in Head]
    print(f"{'':12}{'frozen: error':>15}{'trust':>7}{'adapted: error':>16}{'trust':>7}")
    for retrain, trained in zip(retrains, here(retraining.tasks_of(retrains)), strict=True):
        alone = (Trained(weights, trained.baselines) for weights in (trained.head, trained.adapted))
        frozen, adapted = (retrain.ruling(each).standing.attempt for each in alone)
        print(f"{retrain.head:12}{frozen.error:15.4f}{frozen.trust:7.3f}{adapted.error:16.4f}{adapted.trust:7.3f}")


def trust_by_night(space: Workspace) -> dict[Head, list[float]]:
    outcomes = [outcome for night in space.heads.learned.nights for outcome in night.heads]
    return {head: [outcome.trust for outcome in outcomes if outcome.name is head] for head in Head}


def draw(space: Workspace, file: Path) -> None:
    picture = Picture(figsize=(7, 3.4), dpi=110, layout="constrained")
    axes = picture.subplots()
    for (head, trusts), marker in zip(trust_by_night(space).items(), "osD^x", strict=True):
        axes.plot(range(1, len(trusts) + 1), trusts, marker=marker, markersize=4, linewidth=1.2, label=head)
    axes.set(xlabel="night", ylabel="trust")
    axes.spines[["top", "right"]].set_visible(False)
    picture.legend(loc="outside right upper", frameon=False)
    picture.savefig(file, metadata={"Software": None})
    print(f"Trust by night is drawn in {file}.")


def ever_trusted(head: Head, lessons: Lessons) -> bool:
    standing, order = Standing(), [*lessons.by_day()]
    for night in range(len(order)):
        step = retraining.planned(head, lessons.on(order[: night + 1]), standing)
        standing = (
            step if isinstance(step, retraining.Ruling) else step.ruling(*here(retraining.tasks_of([step])))
        ).standing
        if standing.trust:
            return True
    return False


def trusts_shuffled(head: Head, lessons: Lessons, seed: int) -> bool:
    return ever_trusted(head, replace(lessons, labels=np.random.default_rng(seed).permutation(lessons.labels)))


def trusts_moods(seed: int) -> bool:
    """Shuffling makes lessons independent. These are not: each conversation has one topic and, by chance, one mood."""
    chance, talks, turns, width = np.random.default_rng(seed), 2 * DAYS, 10, 32
    vectors = chance.normal(size=(talks, width)).repeat(turns, axis=0) + chance.normal(size=(talks * turns, width))
    inputs = np.column_stack([chance.normal(4, 0.5, len(vectors)), vectors / np.linalg.norm(vectors, axis=1)[:, None]])
    labels = chance.random(len(inputs)) < chance.choice([0.15, 0.85], talks).repeat(turns)
    ordinals = days.noon(0).toordinal() + np.arange(DAYS).repeat(len(inputs) // DAYS)
    return ever_trusted(Head.INTEREST, Lessons(inputs.astype(np.float32), labels.astype(np.float32), ordinals))


def with_shuffled_labels(life: Life, diary: Diary, runs: int) -> Iterator[Figure]:
    heads = life.memory.writable("shuffled").heads
    heads.teach(lesson for own in diary.values() for day in own for lesson in day[:SHUFFLED_A_DAY])
    heads.embed(steps=MANY)
    lessons = [(head, heads.lessons.embedded(head)) for head in Head]
    cases = [(head, own, run * len(Head) + at) for run in range(runs) for at, (head, own) in enumerate(lessons)]
    with multiprocessing.get_context("fork").Pool(len(os.sched_getaffinity(0))) as pool:
        trusted = np.reshape(pool.starmap(trusts_shuffled, cases, chunksize=5 * len(Head)), (runs, len(Head)))
        by_moods = statistics.mean(pool.map(trusts_moods, range(runs)))
    print("Shuffled runs that ever trusted", ", ".join(f"{h}: {n}" for h, n in zip(Head, trusted.sum(0), strict=True)))
    share = trusted.any(axis=1).mean()
    yield Figure(f"share of {runs} shuffled runs trusting any head", share, "<= 0.02", share <= FALSE_TRUST_TARGET)
    yield Figure("  of runs with a random mood a conversation", by_moods)


def with_faults(life: Life, diary: Diary) -> Iterator[Figure]:
    own, nights = diary[Head.APPRAISAL], 10
    chance = np.random.default_rng(0)
    corruptions = {
        "a day's labels flipped": [replace(lesson, label=1 - lesson.label) for lesson in own[nights]],
        "a day's labels at random": [replace(lesson, label=float(chance.random() < 0.5)) for lesson in own[nights]],
        "earlier days' labels flipped": [replace(lesson, label=1 - lesson.label) for lesson in chain(*own[:4])],
    }
    for number, (name, lessons) in enumerate(corruptions.items()):
        heads = (space := life.live(life.memory.writable(f"corrupted{number}"), {Head.APPRAISAL: own}, nights)).heads
        before = heads.weights(Head.APPRAISAL)
        heads.teach(lessons)
        outcome = next(one for one in nightly.learn(space, here).heads if one.name is Head.APPRAISAL)
        print(f"With {name}: {outcome.reason}")
        held = outcome.decision is Decision.DISCARDED and before is not None and heads.weights(Head.APPRAISAL) == before
        yield Figure(f"discarded: {name}", held, "1", held)
    space = life.live(life.memory.writable("doomed"), diary, nights=6)
    space.heads.teach(lesson for own in diary.values() for lesson in own[6])
    results = kills.survived(life.memory, space.name, here)
    yield Figure(f"of {len(results)} kills, left the heads working", sum(results), "all", all(results))


def retrain_time(life: Life, diary: Diary) -> Figure:
    space = life.memory.writable("many")
    for own in diary.values():
        lessons = islice(cycle(chain(*own)), MANY // len(diary))
        space.heads.teach(replace(lesson, about=str(at)) for at, lesson in enumerate(lessons))
    space.heads.embed(steps=MANY)
    began = time.perf_counter()
    nightly.learn(space)
    seconds = time.perf_counter() - began
    met = seconds < SECONDS_TARGET and all(space.heads.standing(head).attempt for head in Head)
    return Figure(f"seconds to retrain on {MANY:,} lessons", seconds, f"< {SECONDS_TARGET}", met)


def diaries_of(life: Life, talks: Sequence[Conversation], data: Path) -> Iterator[Diary]:
    """One for each conversation, without it."""
    importance = [[*days.importance(talk)] for talk in talks]
    relevance = [[*days.relevance(talk, life.holding(f"talk{at}", talk))] for at, talk in enumerate(talks)]
    others = {
        Head.APPRAISAL: days.appraisal(data),
        Head.REACTION: days.reaction(data),
        Head.INTEREST: days.interest(data),
    }
    for unseen in range(len(talks)):
        groups = {
            head: [group for at, own in enumerate(by_talk) if at != unseen for group in own]
            for head, by_talk in ((Head.IMPORTANCE, importance), (Head.RELEVANCE, relevance))
        }
        yield {head: days.by_day(head, own) for head, own in (groups | ({} if unseen else others)).items()}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS)
    parser.add_argument("--runs", type=int, default=RUNS, help="with shuffled labels (default: %(default)s)")
    parser.add_argument("--plot", type=Path, default=Path(tempfile.gettempdir()) / "jacky-trust.png")
    parser.add_argument("--owners", type=Path, default=wordings.OWNERS, help="their wordings, as JSON")
    arguments = parser.parse_args()
    data = Path(os.environ.get("JACKY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
    if not (data / "heads").is_dir():
        print(f"Skipped: there is no {data / 'heads'}. Set JACKY_TEST_DATA.")
        return 0
    torch.set_num_threads(1)
    threadpool_limits(1)
    talks, figures = [*conversations(data / "memory" / "locomo-dev.json")], []
    with fresh_home():
        try:
            life = Life()
        except JackyError as error:
            sys.exit(str(error))
        if "wordings" in arguments.only:
            figures += wordings.figures(arguments.runs, arguments.owners)
        diaries = [*diaries_of(life, talks, data)] if set(arguments.only) != {"wordings"} else []
        if "nights" in arguments.only:
            figures += thirty_nights(life, diaries, talks, arguments.plot)
        if "shuffled" in arguments.only:
            figures += with_shuffled_labels(life, diaries[0], arguments.runs)
        if "faults" in arguments.only:
            figures += with_faults(life, diaries[0])
        if "speed" in arguments.only:
            figures.append(retrain_time(life, diaries[0]))
    return report(figures)


if __name__ == "__main__":
    sys.exit(main())
