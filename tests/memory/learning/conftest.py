"""Every lesson here is made up by rule: news is good if it has a word from GOOD."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from types import SimpleNamespace

import pytest
import torch

from jacky_common.settings import Settings
from jacky_memory import settings
from jacky_memory.curation.verbs import Curation
from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.learning import nightly, training
from jacky_memory.memory import Memory

from harness.trusted_heads import Words

GOOD, BAD = ["won", "healed", "passed"], ["lost", "broke", "failed"]
OTHER = ["today", "again", "we", "she", "finally", "there", "it", "quite", "yesterday"]

torch.set_num_threads(1)


def here(tasks, **_):
    """The real training, without the seconds that a process of its own takes to start."""
    return [training.train(task) for task in tasks]


class Pupil:
    """A memory with no ROS around it, and a clock that only the test moves."""

    def __init__(self, home, worker):
        self.home, self.worker = home, worker
        self.now = datetime(2026, 5, 8, 12).astimezone()
        self.chance = random.Random(1)
        self.settings = Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True})
        self.memory = Memory(self.settings, Words(), lambda: self.now)

    @property
    def space(self):
        return self.memory.writable("")

    @property
    def heads(self):
        return self.space.heads

    def restart(self, embedder):
        self.memory.close()
        self.memory = Memory(self.settings, embedder, lambda: self.now)
        self.memory.load()

    def wait(self, **span):
        self.now += timedelta(**span)

    def lesson(self, text, label, head=Head.APPRAISAL, **fields):
        fields = {"about": str(self.chance.random()), "source": "rule", "time": self.now, **fields}
        return Lesson(head=head, texts=("and?", text)[-head.text_count :], label=label, **fields)

    def day(self, count=40, label=lambda good: good, head=Head.APPRAISAL):
        self.wait(days=1)
        lessons = []
        for _ in range(count):
            good = self.chance.random() < 0.5
            words = [self.chance.choice(GOOD if good else BAD), *self.chance.sample(OTHER, 3)]
            lessons.append(self.lesson(" ".join(words), float(label(good)), head))
        self.heads.teach(lessons)
        return lessons

    def days(self, count, **options):
        return [lesson for _ in range(count) for lesson in self.day(**options)]

    def night(self, head=Head.APPRAISAL):
        return next(outcome for outcome in nightly.learn(self.space, here).heads if outcome.name is head)

    def trusting(self, days=4):
        for _ in range(days):
            self.day()
            outcome = self.night()
        assert outcome.trust > 0.5
        return self.heads.standing(Head.APPRAISAL)

    def nightly(self, train=here, **options):
        return nightly.Nightly(self.memory, self.worker, train=train, **options)

    def curate(self, verb, workspace="", **arguments):
        return Curation(self.memory, SimpleNamespace(), workspace).perform(verb, json.dumps(arguments, default=str))

    def status(self, head=Head.APPRAISAL, workspace=""):
        return next(one for one in self.curate("learning", workspace)["heads"] if one["name"] == head)

    def on_disk(self, piece):
        return any(piece in file.read_bytes() for file in self.home.rglob("*") if file.is_file())


@pytest.fixture
def pupil(home):
    with ThreadPoolExecutor(1) as worker:
        own = Pupil(home, worker)
        yield own
        own.memory.close()


@pytest.fixture
def train():
    return here
