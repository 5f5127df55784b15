import subprocess
from types import SimpleNamespace

import numpy as np
import pytest
import soundfile
import soxr

from jacky_common.errors import JackyError
from jacky_console.graph.wav_turn import read_recording
from jacky_voice.audio.device import CARD_RATE
from jacky_voice.listening.voice_activity import SPEECH, VoiceActivity, speech_in
from jacky_voice.listening.wording import plain
from jacky_voice.pcm import FRAME, MIC_RATE, silence

from harness.room import Acoustics, JackyInRoom, Room, spoken


def noises(rate):
    random, time = np.random.default_rng(0), np.arange(2 * rate) / rate
    hiss, hum = random.normal(0, 0.05, len(time)), 0.2 * np.sin(2 * np.pi * 100 * time)
    knocks = 8 * hiss * np.exp(-40 * (time % 0.5))
    return np.concatenate([0 * time, hiss, hum, knocks]).astype(np.float32)


def test_silence_and_noise_never_become_words(ears):
    assert ears.transcribe_recording(silence(3 * MIC_RATE)) == ears.transcribe_recording(noises(MIC_RATE)) == ""
    jacky = JackyInRoom(Room(Acoustics()), ears.read)
    jacky.user_says(noises(CARD_RATE))
    jacky.wait(2)
    assert not jacky.transcripts


def test_a_human_turn_with_a_pause_in_it_ends_up_whole(ears, data):
    jacky = JackyInRoom(Room(Acoustics()), ears.read)
    jacky.user_says(soxr.resample(read_recording(data / "speech" / "en_ami_pause.wav"), MIC_RATE, CARD_RATE))
    jacky.wait(2)
    assert {"abigail", "call"} <= set(plain(jacky.finals()[-1]))


@pytest.mark.parametrize("name", ["Jacky", "Marvin"])
def test_only_speech_with_the_name_is_a_turn_and_stop_needs_none(ears, piper, name):
    jacky = JackyInRoom(Room(Acoustics()), ears.read, name=name)
    for text in ("Take your jacket and open the door.", "Stop!", f"{name}, what time is it?"):
        jacky.user_says(spoken(piper, text, CARD_RATE))
        jacky.wait(2)
    assert [plain(text) for text in jacky.finals()] == [[name.lower(), "what", "time", "is", "it"]]
    assert jacky.halts == [True] and not any("door" in text for _, text in jacky.transcripts)


def test_a_recording_longer_than_whispers_window_is_heard_to_its_end(ears, piper):
    first, last = (spoken(piper, text, MIC_RATE) for text in ("The garden is green.", "The water is cold."))
    words = plain(ears.transcribe_recording(np.concatenate([first, silence(29 * MIC_RATE), last])))
    assert words.index("garden") < words.index("water")


@pytest.mark.parametrize(
    ("rate", "subtype", "channels", "scale"),
    [(8000, "ULAW", 1, 1), (44_100, "PCM_24", 2, 1), (96_000, "FLOAT", 6, 30_000), (22_050, "DOUBLE", 2, 1)],
)
def test_any_kind_of_wav_gives_the_same_sound(tmp_path, rate, subtype, channels, scale):
    def tone(rate):
        return np.sin(2 * np.pi * 440 * np.arange(rate) / rate)

    soundfile.write(tmp_path / "ä b.WAV", np.tile(0.5 * scale * tone(rate), (channels, 1)).T, rate, subtype)
    assert np.abs(read_recording(tmp_path / "ä b.WAV") - 0.9 * tone(MIC_RATE))[200:-200].max() < 0.05


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "cannot be read: No such file"),
        (b"", "not a sound file"),
        (b"Set a timer.\n", "not a sound file"),
        (np.zeros(0), "only silence"),
        (np.zeros(8000), "only silence"),
        (np.full(61 * 8000, 0.1), "longer than 60 seconds"),
    ],
)
def test_a_file_without_a_turn_in_it_is_refused_by_name(tmp_path, content, message):
    file = tmp_path / "in.wav"
    if isinstance(content, bytes):
        file.write_bytes(content)
    elif content is not None:
        soundfile.write(file, content, 8000)
    with pytest.raises(JackyError, match=rf"in\.wav .*{message}"):
        read_recording(file)


def test_a_stock_phrase_counts_only_if_a_second_whisper_hears_words_too(ears, piper, monkeypatch):
    monkeypatch.setattr(ears, "_witness", ears._whisper)
    monkeypatch.setattr(ears, "_whisper", SimpleNamespace(transcribe=lambda *_: "Thank you."))  # as turbo does
    heard = [ears._words(sound, "") for sound in (noises(MIC_RATE), spoken(piper, "Thank you.", MIC_RATE))]
    assert heard == ["", "Thank you."]


def test_a_sleepy_start_is_not_trimmed_from_a_telephone_recording(data, tmp_path):
    clip = read_recording(data / "speech" / "de_thorsten_sleepy.wav")
    soundfile.write(tmp_path / "8k.wav", soxr.resample(clip, MIC_RATE, 8000), 8000)
    clip = read_recording(tmp_path / "8k.wav")
    assert (speech_in(clip) ** 2).sum() > 0.995 * (clip**2).sum()


def test_a_voice_is_noticed_as_soon_after_other_speech_as_at_first(piper):
    def frames(text):
        sound = np.concatenate([silence(MIC_RATE), spoken(piper, text, MIC_RATE)])
        return sound[: len(sound) // FRAME * FRAME].reshape(-1, FRAME)

    def noticed(activity, sound):
        return np.argmax([activity(frame) >= SPEECH for frame in sound][20:])

    used, lateness = VoiceActivity(), []
    for text in ("Seven of clubs.", "Four more, please.", "Hold on a moment.", "She said so.", "Thirty is fine.") * 2:
        sound = frames(text)
        lateness.append(noticed(used, sound) - noticed(VoiceActivity(), sound))
    assert np.mean(lateness) <= 0.5


def test_one_word_with_no_silence_around_it_is_heard(ears, tmp_path, needs):
    needs("espeak-ng")
    subprocess.run(["espeak-ng", "-w", tmp_path / "o.wav", "Okay"], check=True)
    assert plain(ears.transcribe_recording(read_recording(tmp_path / "o.wav"))) in (["okay"], ["ok"])


def test_a_name_that_memory_knows_is_spelt_as_it_is_there(ears, piper):
    sound = spoken(piper, "I had lunch with Caitlyn today.", MIC_RATE)
    assert "Kaytlin" not in ears.transcribe_recording(sound)
    assert "Kaytlin" in ears.transcribe_recording(sound, "Bob, Kaytlin")
