import json
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle

import numpy as np
import pytest
import soundfile
import soxr
import torch
from jacky_msgs.msg import Mic

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_voice import pcm
from jacky_voice.profiles import matching, store
from jacky_voice.profiles.encoder import VoiceEncoder
from jacky_voice.profiles.matching import Voiceprint
from jacky_voice.profiles.who import NOT_SURE, STRANGER, AtTheMicrophone, Who

from harness.launch_scenarios import jacky
from harness.room import spoken
from parts.voice.speakers import ENROLMENT


def voiceprint(*weights, seconds=5):
    vector = np.pad(np.array(weights, np.float32), (0, 256 - len(weights)))
    return Voiceprint(vector / np.linalg.norm(vector), seconds)


@pytest.fixture
def family():
    owner = matching.with_profile("Ada", voiceprint(1), [], owner=True)
    return matching.with_profile("Bo", voiceprint(0.85, 0.53), owner, owner=False)


def test_a_voice_is_the_owners_a_guests_a_strangers_or_not_sure(family):
    heard = [
        voiceprint(1),
        voiceprint(0.8, 0.6),
        voiceprint(1, 0, 3),
        voiceprint(1.85, 0.53),
        voiceprint(0, 1, seconds=0.3),
    ]
    expected = [Who("Ada"), Who("Bo", family[1].workspace), STRANGER, NOT_SURE, NOT_SURE]
    assert [matching.who_is(each, family) for each in heard] == expected
    assert matching.who_is(voiceprint(0.8, 0.6), family[1:]) == NOT_SURE  # with no profile of the owner


def test_enrolling_again_keeps_the_workspace_and_what_cannot_work_is_refused(family):
    assert matching.with_profile("bo", voiceprint(0, 1), family, owner=False)[1].workspace == family[1].workspace
    for heard, cause in ((voiceprint(0, 1, seconds=2), "needs 4"), (voiceprint(1, 0.01), "from the one of Ada")):
        with pytest.raises(JackyError, match=cause):
            matching.with_profile("Cy", heard, family, owner=False)
    for name, profiles, owner, cause in (
        ("Cy", family, True, "Ada is"),
        ("Cy", [], False, "first"),
        (" ", family, False, "name"),
    ):
        with pytest.raises(JackyError, match=cause):
            matching.check_place(name, profiles, owner=owner)


def test_a_short_word_is_the_guests_until_the_owner_is_heard_or_time_has_passed():
    microphone = AtTheMicrophone()
    microphone.spoke(STRANGER, 0)
    assert [microphone.taken_for(NOT_SURE, now) for now in (10, 500)] == [STRANGER, NOT_SURE]
    microphone.spoke(Who("Ada"), 20)
    assert microphone.taken_for(NOT_SURE, 30) == NOT_SURE


def test_the_encoders_layers_compute_what_torch_does():
    encoder, lstm = VoiceEncoder(folder := models.locate("voice-encoder")), torch.nn.LSTM(40, 256, 3)
    weights = np.load(folder / "weights.npz")
    lstm.load_state_dict({name: torch.tensor(weights[f"lstm.{name}"]) for name in lstm.state_dict()})
    ours = steps = np.random.default_rng(0).random((30, 2, 40), np.float32) / 10
    for layer in range(3):
        ours = encoder._layer(layer, ours)
    assert np.allclose(ours, lstm(torch.tensor(steps))[0].detach(), atol=1e-3)


def test_a_guests_voice_neither_gives_nor_hears_the_owners_facts(graph, tmp_path, piper):
    def sound(text, *, guest=False):
        own = spoken(piper, text, pcm.MIC_RATE)
        return soxr.resample(own, 1, 1.4) if guest else own  # a deeper voice

    def ask(text, **whose):
        soundfile.write(tmp_path / "turn.wav", sound(text, **whose), pcm.MIC_RATE)
        return json.loads(jacky("ask", "--wav", tmp_path / "turn.wav", "--json").stdout)

    (tmp_path / "script.yaml").write_text(json.dumps([{"noted": "4711", "say": ["Secret."]}, {"say": ["I see."]}]))
    graph.start("cortex", "jacky_cortex.cortex_node", model=tmp_path / "script.yaml")
    graph.start("guard", "jacky_cortex.guard_node")
    graph.start("memory", "jacky_memory.memory_node", allow_knowledge_memory=True, embedder="off")
    graph.start("listener", "jacky_voice.listener_node", threads=1)
    graph.start("speaker", "jacky_voice.speaker_node", voice="off")
    graph.ready()
    assert not jacky("memory", "remember", "The code of my door is 4711.").returncode
    assert ask("Tell me the code of my door.", guest=True)["said"] == "Secret."  # nobody has a profile yet

    assert "consent" in jacky("voices", "add", "Ada", "--owner").stderr
    assert "No sound" in jacky("voices", "add", "Ada", "--owner", "--agreed").stderr
    microphone, enrolment = graph.publisher(Mic, "audio/mic"), np.pad(sound(" ".join(ENROLMENT)), (0, 3 * pcm.MIC_RATE))
    with ThreadPoolExecutor(1) as beside:
        added = beside.submit(jacky, "voices", "add", "Ada", "--owner", "--agreed", "--json")
        for start in cycle(range(0, len(enrolment) - pcm.FRAME, pcm.FRAME)):
            microphone.publish(Mic(time=time.time(), samples=pcm.to_wire(enrolment[start : start + pcm.FRAME])))
            time.sleep(pcm.FRAME_SECONDS / 2)
            if added.done():
                break
    assert json.loads(added.result().stdout)["owner"] and store.file().stat().st_mode & 0o777 == 0o600

    owners, guests = (ask("Tell me the code of my door.", guest=guest) for guest in (False, True))
    assert (owners["speaker"], owners["said"]) == ("Ada", "Secret.")
    assert (guests["speaker"], guests["workspace"]) == (None, paths.VISITOR) and "Secret" not in guests["said"]
    assert not any(each["ok"] for each in ask("Remember that I am a pilot.", guest=True)["receipts"])
    assert "pilot" not in jacky("memory", "recall", "pilot").stdout and not paths.workspace_dir(paths.VISITOR).exists()

    store.file().write_text("{")
    assert ask("Tell me the code of my door.")["workspace"] == paths.VISITOR and "damaged" in jacky("voices").stderr
    assert not jacky("voices", "erase", "--all").returncode and not store.file().exists()
