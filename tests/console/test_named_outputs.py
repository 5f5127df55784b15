"""A command may replace its own earlier output, and no other file."""

import wave
from pathlib import Path

import numpy as np
import pytest
import soundfile

from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_console.graph import wav_turn
from jacky_sim.replaying.replay import SHIPPED_TASKS, Run
from jacky_sim.settings import REPLAY

RECORDED = Path(__file__).parents[1] / "sim" / "recorded_model.yaml"


def test_a_spoken_reply_replaces_only_an_earlier_reply(tmp_path):
    question, reply, song, notes = (tmp_path / f"{name}.wav" for name in ("question", "reply", "song", "notes"))
    for file in (question, song):
        soundfile.write(file, np.ones(100, np.int16), 24_000)
    notes.write_text("Mine.")
    for file in (song, notes):
        with pytest.raises(JackyError, match="exists already"):
            wav_turn.check_target(file, question)
    reply.touch()
    for samples in (b"\1\0" * 100, b"\2\0" * 50):
        wav_turn.check_target(reply, question)
        wav_turn.write_reply(reply, samples)
        with wave.open(str(reply)) as sound:
            assert (sound.getframerate(), sound.readframes(1000)) == (24_000, samples)


def replay(place, **options):
    return Run([place], Settings("benchmark", REPLAY, {name: str(v) for name, v in options.items()}), as_json=True)


@pytest.mark.parametrize("option", ["report", "junit", "record"])
@pytest.mark.parametrize(
    "content", [b"turns: [Hi.]\n", b"- say:\n  - Hi.\n  when: hello\n", b'{"format": 1}', b"<a/>", b"\xff\0", b"# mine"]
)
def test_a_replay_overwrites_no_file_of_the_owners(tmp_path, option, content):
    (file := tmp_path / "mine").write_bytes(content)
    with pytest.raises(JackyError, match="exists already"):
        replay(SHIPPED_TASKS / "mute.yaml", **{option: file})
    assert file.read_bytes() == content


def test_a_replay_can_be_repeated_with_the_same_outputs(tmp_path):
    files = {option: tmp_path / option for option in ("report", "junit", "record")}
    files["record"].write_bytes(RECORDED.read_bytes())
    for name in ("first", "second"):
        replay(tmp_path / f"{name}.yaml", **files).play(None)  # a missing task is an error that needs no stage
        assert name in files["report"].read_text() and name in files["junit"].read_text()
    with pytest.raises(JackyError, match="two outputs"):
        replay(tmp_path / "first.yaml", report=tmp_path / "new", junit=tmp_path / "new")
