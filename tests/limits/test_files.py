"""Files as people save them read like clean ones, and those that cannot be read name their fault."""

import io
import os
import struct
import threading
import unicodedata

import numpy as np
import pytest
import soundfile

from jacky_common.errors import JackyError
from jacky_common.files.user_files import read_bytes
from jacky_common.settings import LANGUAGE, MAX_FILE_BYTES, Setting, Settings, settings_file
from jacky_console.graph import wav_turn
from jacky_cortex.guard.situation import Situation
from jacky_memory.curation import archive
from jacky_perception.sources import clip
from jacky_sim import task
from jacky_voice.pcm import LONGEST_TURN, MIC_RATE

from harness.staged_cortex import judge

BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
MERGE_BOMB = "a0: &a0 {x: 1}\n" + "".join(f"a{n + 1}: &a{n + 1} {{<<: [*a{n}, *a{n}]}}\n" for n in range(40))
FACTS = "[home] I live in Köln.\n[home] My sister is Zoë.\n"
FRAME = "131234567890123456" + ",0.5,-0.25,2.5,2" * 25
NAME = Setting("name", "", "Any text.")


def decomposed(text):
    return unicodedata.normalize("NFD", text)


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "text",
    [
        decomposed(FACTS),
        FACTS.replace(" ", "\xa0").replace("\n", "\r"),
        "Home:\n- I live in Köln.\n- My sister is Zoë.",
        "[Home]\n\n1. I live in Köln.\n2) My sister is Zoë.",
    ],
    ids=["decomposed", "old Mac", "heading", "numbered"],
)
def test_a_fact_list(memory, saved, text):
    archive.load(space := memory.writable(""), saved("facts.txt", text))
    found = [(fact.category, unicodedata.normalize("NFC", fact.text)) for fact in space.knowledge.facts.values()]
    assert found == [("home", "I live in Köln."), ("home", "My sister is Zoë.")]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("facts.txt", "Likes tea\n\x1b[32mLikes jazz", "Line 2 is not text"),
        ("facts.txt", FACTS.encode("utf-16"), "not UTF-8"),
        ("turns.jsonl", '{"text": "a\\u0000b"}', "line 1: text"),
        ("turns.jsonl", '{"text": "a"}\n{"text": "\\ud83d"}', "line 2"),
        ("all.json", "[" * 100_000, "not JSON"),
    ],
    ids=["colours", "UTF-16", "NUL", "half an emoji", "deep"],
)
def test_a_bad_import_keeps_nothing(memory, saved, name, content, cause):
    with pytest.raises(JackyError, match=cause):
        archive.load(space := memory.writable(""), saved(name, content))
    assert not space.knowledge.facts and not len(space.episodes)


def test_decomposed_accents_hide_no_claim():
    assert judge().reply(decomposed("Ich habe die Tür geöffnet."), Situation(request="Hallo."))[0].held


def settings_from(text):
    settings_file("node").parent.mkdir(parents=True)
    settings_file("node").write_bytes(text.encode())
    return Settings("node", [LANGUAGE, NAME])


@pytest.mark.parametrize(
    "text", ["\ufeff# mine\r\nlanguage : 'DE' \r\n", "language: de".ljust(MAX_FILE_BYTES)], ids=len
)
def test_a_settings_file(text):
    chosen = settings_from(text)
    assert (chosen[LANGUAGE], chosen.faults) == ("de", [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOMB + "name: *a40", "one `name: value` a line"),
        ("name: " + "[" * 600, "cannot be read"),
        ("language: de".ljust(MAX_FILE_BYTES + 1), "up to 100,000 bytes"),
        ('name: "a\\0"', "must be text"),
        ('name: "\\ud83d"', "must be text"),
    ],
    ids=["aliases", "deep", "large", "NUL", "half an emoji"],
)
def test_a_bad_settings_file_leaves_the_defaults(text, cause):
    chosen = settings_from(text)
    assert cause in chosen.faults[0] and (chosen[LANGUAGE], chosen[NAME]) == ("en", "")


def test_a_task_may_use_aliases(saved):
    read = task.read_task(saved("a.yaml", "\ufeffstart: &pc {volume: 40}\r\nturns: Hi.\r\nexpect: {<<: *pc}"))
    assert read.expect.volume.max == 40


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (BOMB + "turns: Hi.\nfacts: *a40", "more than 20,000 values"),
        (MERGE_BOMB, "more than 20,000 values"),
        ("turns: &a [*a]", "more than 20,000 values"),
        ("turns: " + "[" * 600, "not valid YAML"),
        ('turns: "\\ud83d"', "turns.0.user"),
        ("turns: Hi.".ljust(task.MAX_BYTES + 1), "larger than 1,000,000"),
    ],
    ids=["aliases", "merges", "circle", "deep", "half an emoji", "large"],
)
def test_a_bad_task(saved, text, cause):
    with pytest.raises(JackyError, match=cause):
        task.read_task(saved("a.yaml", text))


@pytest.mark.parametrize(
    "heading", ["sep=,\n", "Waving, take 2\nFrames,1\n\n", "time" + ",X1,Y1,Z1,state" * 25 + "\n"], ids=len
)
def test_a_clip_may_have_a_heading(saved, heading):
    (moment,) = clip.moments(saved("a.csv", heading + FRAME))
    assert moment.content()[0].joints[0].tolist() == [2.5, 0.5, -0.25]


@pytest.mark.parametrize(
    ("text", "cause"),
    [(FRAME + "\nTotal", "line 2 has 1 values"), (FRAME.ljust(clip.LONGEST_LINE + 1), "more than 20,000")],
    ids=["footer", "long"],
)
def test_a_bad_clip(saved, text, cause):
    with pytest.raises(JackyError, match=cause):
        list(clip.moments(saved("a.csv", text)))


def test_no_node_waits_on_a_pipe(memory, tmp_path):
    settings_file("node").parent.mkdir(parents=True)
    for pipe in (settings_file("node"), tmp_path / "a.jsonl"):
        os.mkfifo(pipe)
    assert "plain file" in Settings("node", []).faults[0]
    for read in (task.read_task, lambda f: next(clip.moments(f)), lambda f: archive.load(memory.writable(""), f)):
        with pytest.raises(JackyError, match="plain file"):
            read(pipe)


def test_a_command_does_not_read_endless_input_to_its_end(saved):
    assert len(read_bytes(str(saved("a", b"a" * 1_000_000)), megabytes=1)) == 1_000_000
    with pytest.raises(JackyError, match="limit of 1 MB"):
        read_bytes("/dev/zero", megabytes=1)


def tone(rate, seconds=0.25):
    return np.sin(2 * np.pi * 220 * np.arange(int(rate * seconds)) / rate)


def wav(rate=8000, subtype="PCM_16", channels=1, container="WAV", seconds=0.25):
    file = io.BytesIO()
    soundfile.write(file, np.tile(0.5 * tone(rate, seconds), (channels, 1)).T, rate, subtype, format=container)
    return file.getvalue()


def is_the_tone(file):
    heard = wav_turn.read_recording(file)[200:3800]
    return len(heard) == 3600 and np.abs(heard - 0.9 * tone(MIC_RATE)[200:3800]).max() < 0.05


@pytest.mark.parametrize(
    "form",
    [
        (11_025, "PCM_U8", 1, "WAV"),
        (44_101, "PCM_32", 2, "WAV"),
        (48_000, "PCM_24", 2, "WAVEX"),
        (48_000, "FLOAT", wav_turn.MAX_CHANNELS, "WAVEX"),
        (wav_turn.LOWEST_RATE * 2, "PCM_16", 1, "RF64"),
        (wav_turn.HIGHEST_RATE, "PCM_16", 1, "WAV"),
    ],
    ids=str,
)
def test_a_wav_in_any_form(saved, form):
    assert is_the_tone(saved("a.wav", wav(*form)))


@pytest.mark.parametrize(("whole", "sound"), [(0, 0), (36, 0), (2**31 + 36, 2**31), (2**32 - 1, 2**32 - 1)])
def test_a_wav_that_was_streamed_through_a_pipe(tmp_path, whole, sound):
    data = bytearray(wav())
    data[4:8], data[40:44] = struct.pack("<I", whole), struct.pack("<I", sound)
    os.mkfifo(pipe := tmp_path / "a.wav")
    threading.Thread(target=pipe.write_bytes, args=[data], daemon=True).start()
    assert is_the_tone(pipe)


def test_a_wav_at_and_past_its_limits(saved):
    assert len(wav_turn.read_recording(saved("a.wav", wav(1000, seconds=LONGEST_TURN)))) == LONGEST_TURN * MIC_RATE
    for data, cause in [
        (wav(1000, seconds=LONGEST_TURN + 0.01), "longer than 60 seconds"),
        (wav(wav_turn.LOWEST_RATE - 1), "at 999 Hz"),
        (wav(wav_turn.HIGHEST_RATE + 1), "at 768,001 Hz"),
        (wav(channels=wav_turn.MAX_CHANNELS + 1), "33 channels"),
    ]:
        with pytest.raises(JackyError, match=cause):
            wav_turn.read_recording(saved("a.wav", data))
