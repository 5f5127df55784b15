from datetime import datetime, timedelta

import pytest

from jacky_common.files import forgetting
from jacky_common.settings import Settings
from jacky_common.tools import Call
from jacky_memory import settings
from jacky_memory.curation import tools
from jacky_memory.extraction.errands import Errands
from jacky_memory.memory import Memory
from jacky_memory.store.records import State

from harness import stand_in_model


class Household:
    """A memory with no ROS around it, and a clock that only the test moves."""

    def __init__(self, home):
        self.home = home
        self.now = datetime(2026, 5, 8, 12).astimezone()  # a Friday
        self.settings = Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True})
        self.memory = Memory(self.settings, None, lambda: self.now)

    @property
    def space(self):
        return self.memory.inspected("")

    def restart(self, embedder=None):
        self.memory.close()
        self.memory = Memory(self.settings, embedder, lambda: self.now)
        self.memory.load()

    def wait(self, **span):
        self.now += timedelta(**span)

    def say(self, *requests, reply="Okay.", workspace=""):
        for request in requests:
            self.wait(seconds=5)
            self.memory.keep_exchange(workspace, forgetting.epoch(workspace), request, reply)

    def extract(self, answer=stand_in_model.answer):
        """After the talk, with a model that gives these answers."""
        self.wait(minutes=3)
        errands = Errands(self.memory)
        while step := errands.next():
            if step is not True:
                step.settle(answer(step.question))

    def teach(self, *requests, **options):
        self.say(*requests, **options)
        self.extract()

    def facts(self, workspace=""):
        return [fact.text for fact in self.memory.inspected(workspace).knowledge.having(State.CURRENT)]

    def remind(self, request, workspace=""):
        return self.memory.remind(workspace, request, 4000)[1]

    def tool(self, name, *, confirmed=False, **arguments):
        return tools.perform(self.memory, Call(tool=name, arguments=arguments, confirmed=confirmed))

    def on_disk(self, word):
        files = (file for file in self.home.rglob("*") if file.is_file())
        return any(word.lower().encode() in file.read_bytes().lower() for file in files)


@pytest.fixture
def house(home):
    household = Household(home)
    yield household
    household.memory.close()
