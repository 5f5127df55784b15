import numpy as np
import pytest

from jacky_common.errors import JackyError
from jacky_voice import pcm
from jacky_voice.audio import device, sound_card
from jacky_voice.audio.device import PERIOD, Device
from jacky_voice.audio.duplex import Duplex
from jacky_voice.audio.playback import Playback
from jacky_voice.audio.resampler import Resampler


class Socket:
    def __init__(self):
        self.plugged, self.opened, self.periods, self.is_open = True, [], 0, False

    def open(self, name):
        if not self.plugged:
            raise JackyError("There is no microphone.")
        assert not self.is_open
        self.opened.append(name)
        self.periods, self.is_open = 0, True
        return self

    def is_superseded(self):
        return False

    def close(self):
        self.is_open = False


def test_a_running_device_is_left_alone_and_a_stalled_one_reopened():
    microphone = Device((socket := Socket()).open)
    for second in range(10):
        microphone.tend("usb", second)
        socket.periods += 60
    microphone.tend("usb", 10)
    assert socket.opened == ["usb"]
    microphone.tend("usb", 10 + device.STALLED_SECONDS)
    assert socket.opened == ["usb", "usb"]


def test_an_unplugged_device_is_reported_and_opened_when_it_returns():
    microphone = Device((socket := Socket()).open)
    microphone.tend("usb", 0)
    socket.plugged = False
    microphone.tend("usb", 5)
    assert microphone.fault == "There is no microphone." and not microphone.is_open
    socket.plugged = True
    microphone.tend("usb", 10)
    assert microphone.is_open and not microphone.fault


def test_a_device_is_chosen_by_part_of_its_name():
    present = ["Monitor of Xbox NUI Sensor", "Built-in Audio", "Xbox NUI Sensor"]
    assert sound_card.pick("microphone", "xbox", present) == 2
    with pytest.raises(JackyError, match=r"No microphone has 'yeti'.*Built-in Audio"):
        sound_card.pick("microphone", "yeti", present)


@pytest.mark.parametrize(("hertz", "low", "high"), [(1000, 0.69, 0.72), (10_000, 0, 0.001)])
def test_resampling_keeps_speech_and_does_not_alias(hertz, low, high):
    tone = np.sin(2 * np.pi * hertz * np.arange(10 * PERIOD) / 48_000).astype(np.float32)
    down = Resampler(48_000, 16_000)
    assert low <= pcm.level(np.concatenate([down(part) for part in tone.reshape(10, -1)])[100:]) <= high


def run(duplex, fetches):
    frames = []
    for count in fetches:
        for _ in range(count):
            duplex.fetch()
        frames += duplex.capture(pcm.silence(PERIOD))
    return frames


def test_jitter_does_not_shift_the_pairing_but_lost_samples_do():
    duplex = Duplex(Playback(print, float), "cancel")
    assert not any(frame.slipped for frame in run(duplex, [0, 0, 0, 4] * 100))
    assert sum(frame.slipped for frame in run(duplex, [9] + [1] * 200)) == 1


def test_the_microphone_works_without_a_loudspeaker():
    assert len(run(Duplex(Playback(print, float), "cancel"), [0] * 200)) >= 97
