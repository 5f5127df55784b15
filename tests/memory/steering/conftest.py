import json
from datetime import datetime, timedelta
from itertools import count

import pytest

from jacky_common.files import forgetting
from jacky_common.settings import Settings
from jacky_memory import settings
from jacky_memory.heads.lessons import Lesson
from jacky_memory.memory import Memory
from jacky_memory.steering.commentator import SOURCE
from jacky_memory.steering.exchange import Exchange
from jacky_memory.steering.steering import Steering

from harness.trusted_heads import Words, trust


class Day:
    """Memory and its steering with no ROS around them, and a clock that only the test moves."""

    def __init__(self, home):
        self.home, self.comments, self._ids = home, [], count()
        self.now = datetime(2026, 5, 8, 12).astimezone()
        self.settings = Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True})
        self.start()

    def start(self):
        self.memory = Memory(self.settings, Words(size=1024), lambda: self.now)
        self.memory.load()
        self.steering = Steering(self.memory, self.comments.append)

    def restart(self):
        self.memory.close()
        self.start()

    @property
    def space(self):
        return self.memory.inspected("")

    def wait(self, **span):
        self.now += timedelta(**span)

    def talk(self, request, said="I see.", workspace="home", **fields):
        if request and self.memory.on:
            self.reminder = self.steering.remind(workspace, request, 4000)
        self.wait(seconds=5)
        fields = {"turn_id": f"t{next(self._ids)}", "epoch": forgetting.epoch(workspace), **fields}
        self.memory.agenda.turn_ended()
        self.steering.take(Exchange(workspace=workspace, time=self.now, request=request, said=said, **fields))
        return fields["turn_id"]

    def pause(self, answer=lambda case: "?", **span):
        """The model gives these answers to all that it is asked. A comment ends the pause, and is returned."""
        before, end = len(self.comments), self.now + timedelta(**span or {"minutes": 1})
        while self.now < end and len(self.comments) == before:
            self.now = min(end, self.now + timedelta(minutes=4))
            while errand := self.steering.next_errand():
                errand.settle(json.dumps(answer(errand.question.messages[-1]["content"])))
        for comment in self.comments[before:]:
            self.talk("", comment, direct=False, source=SOURCE)
        return self.comments[before:]

    def lessons(self, head, workspace=""):
        found = self.memory.inspected(workspace).heads.lessons
        return [(lesson.texts[0], lesson.source, lesson.label) for lesson in found if lesson.head == head]

    def trust(self, head, labels, level):
        lessons = [Lesson(head=head, about="", source="", texts=t, label=y, time=self.now) for t, y in labels.items()]
        trust(self.memory.writable(""), head, lessons, level)

    def on_disk(self, word):
        return any(word.lower().encode() in f.read_bytes().lower() for f in self.home.rglob("*") if f.is_file())


@pytest.fixture
def day(home):
    living = Day(home)
    yield living
    living.memory.close()
