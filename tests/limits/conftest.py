import pytest

from jacky_common.settings import Settings
from jacky_memory import settings
from jacky_memory.memory import Memory


@pytest.fixture
def memory():
    opened = Memory(Settings("memory", settings.MEMORY, {settings.ALLOWED.name: True}))
    yield opened
    opened.close()
