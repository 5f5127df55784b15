"""The real nodes and models, with a scripted language model."""

import argparse
import json
import time

import numpy as np
import pytest
import soundfile
from jacky_msgs.msg import Mic, Sound, Spoken, Turn

from jacky_common.errors import JackyError
from jacky_console.graph.client import Client
from jacky_console.graph.wav_turn import ask_by_voice, read_recording
from jacky_voice.listening.wording import plain
from jacky_voice.pcm import MIC_RATE

from harness.live_graph import until
from harness.room import spoken
from harness.virtual_card import VirtualCard

STORY = " ".join(["The river runs past the old mill and on through the fields to the sea."] * 8)
SCRIPT = [{"when": "(?i)story", "say": [STORY]}, {"say": ["The garden is **green**."]}]


def start(graph, tmp_path, **audio):
    (tmp_path / "script.yaml").write_text(json.dumps(SCRIPT))
    graph.start("cortex", "jacky_cortex.cortex_node", model=tmp_path / "script.yaml")
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("audio", "jacky_voice.audio_node", **audio)
    graph.start("listener", "jacky_voice.listener_node", threads=1)
    graph.start("speaker", "jacky_voice.speaker_node", threads=1)
    graph.ready()


def test_without_a_sound_device_jacky_works_typed_and_from_files(graph, tmp_path, piper, ears):
    start(graph, tmp_path, microphone="no such device", loudspeaker="no such device")
    sounds = graph.listen(Sound, "audio/out")
    assert graph.ask("Hello.").said and not sounds

    question, reply = tmp_path / "question.wav", tmp_path / "reply.wav"
    halves = [spoken(piper, text, 44_100) for text in ("Look at the garden.", "What colour is it?")]
    soundfile.write(question, np.concatenate([halves[0], np.zeros(3 * 44_100), halves[1]]), 44_100, "FLOAT")
    with Client(argparse.Namespace(namespace="/jacky", wait=60)) as client:
        turn = ask_by_voice(client, question, reply)
        assert {"garden", "what"} <= set(plain(turn.request)) and not turn.interrupted
        assert "green" in turn.said and "garden" in plain(ears.transcribe_recording(read_recording(reply)))
        marks = {"end_of_speech", "end_of_turn", "transcript", "recall", "first_token", "guard", "first_audio"}
        assert marks <= {mark.name for mark in turn.timeline}

        with pytest.raises(JackyError, match="is the recording itself"):
            ask_by_voice(client, question, question)
        assert graph.set("speaker", language="de", voice="kokoro")[0].successful
        until(lambda: "no German voice" in str(client.health()["speaker"].troubles))
        with pytest.raises(JackyError, match=r"Jacky answered .*green.* no German voice"):
            ask_by_voice(client, question, reply)
        soundfile.write(question, np.random.default_rng(0).normal(0, 0.01, 59 * 8000), 8000)
        with pytest.raises(JackyError, match="No words were heard"):
            ask_by_voice(client, question, None)
    graph.stop("listener")
    graph.start("listener", "jacky_voice.listener_node", threads=1)
    graph.ready()
    assert graph.health["listener"].message == "ready"  # only the first start tells of the name
    assert graph.log("audio").count("works typed") == 1
    assert not any("garden" in graph.log(name) for name in ("audio", "listener", "speaker"))


def test_a_conversation_on_an_8_khz_card_with_an_interruption_and_a_mute(graph, tmp_path, piper, needs, monkeypatch):
    needs("pulseaudio", "pactl", "parec", "pacat")
    with VirtualCard(tmp_path, rate=8000) as card:
        for name, value in card.variables.items():
            monkeypatch.setenv(name, value)
        start(graph, tmp_path, microphone="monitor of mic", loudspeaker="spk", echo="headphones")
        turns, played = graph.listen(Turn, "turns"), graph.listen(Spoken, "spoken")
        objection = spoken(piper, "Please tell me about the garden instead.", MIC_RATE)

        assert "needs_name" in graph.health["listener"].message and graph.set("cortex", name="Marvin")[0].successful
        card.say(np.pad(spoken(piper, "Here is a story about the weather.", MIC_RATE), (0, MIC_RATE)))
        card.say(spoken(piper, "Marvin, please tell me a long story.", MIC_RATE))
        until(lambda: played and len(played[-1].text.split()) >= 5)
        assert card.loudspeaker.loud(time.time() - 10, time.time(), 0.01)
        card.say(objection)
        until(lambda: turns and "green" in turns[-1].said)
        cut = next(turn for turn in turns if "river" in turn.said)
        assert cut.interrupted and STORY.startswith(cut.said) and 5 <= len(cut.said.split()) < 60
        assert turns[0].request.startswith("Marvin") and not any("weather" in turn.request for turn in turns)

        assert card.recorders() == 1 and graph.set("audio", muted=True)[0].successful
        until(lambda: card.recorders() == 0)
        frames = graph.listen(Mic, "audio/mic")
        card.say(objection[:8000])
        assert not frames

    until(lambda: "loudspeaker" in graph.health["audio"].message)  # the card is gone
    graph.set("audio", muted=False)
    with VirtualCard(tmp_path, rate=44_100):
        until(lambda: frames and graph.health["audio"].message == "ready")
