import pytest

from jacky_common.settings import Settings
from jacky_voice import choices, settings
from jacky_voice.listening.ears import Ears

FIXED = {"language": "en", "profile": "cpu", "threads": 1}


@pytest.fixture(scope="session")
def piper():
    chosen = Settings("test", settings.SPEAKER, FIXED | {"voice": "piper"})
    voice = choices.loaded(choices.voice(chosen), chosen)
    voice._scales[[0, 2]] = 0  # no randomness, so that every run hears the same sound
    return voice


@pytest.fixture(scope="session")
def ears():
    return Ears(Settings("test", settings.LISTENER, FIXED))
