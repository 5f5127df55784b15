import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import numpy as np
import onnx
import onnx.parser
import pytest
import soxr

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.inference import onnx_sessions
from jacky_common.settings import Settings
from jacky_voice import choices, readiness, settings
from jacky_voice.listening.wording import plain
from jacky_voice.pcm import MIC_RATE, VOICE_RATE
from jacky_voice.speaking.engines import piper as piper_module
from jacky_voice.speaking.engines.kokoro import Kokoro
from jacky_voice.speaking.engines.orpheus import Orpheus
from jacky_voice.speaking.phonemes import phonemize
from jacky_voice.speaking.voice import Stop


def needed(**given):
    nodes = {"listener": settings.LISTENER, "speaker": settings.SPEAKER}
    *models, last = readiness.models_needed({name: Settings(name, known, given) for name, known in nodes.items()})
    assert last == "voice-encoder"
    return models


def test_language_and_profile_choose_the_models():
    assert needed() == ["whisper-base", "smart-turn", "piper-en_US-ljspeech-medium"]
    assert needed(language="de") == ["whisper-small", "smart-turn", "piper-de_DE-thorsten-medium"]
    hearing = ["whisper-large-v3-turbo", "whisper-base", "smart-turn"]
    assert needed(profile="gpu") == [*hearing, "kokoro", "kokoro-af_heart"]
    assert needed(profile="gpu", language="de")[3:] == ["piper-de_DE-thorsten-medium"]
    assert needed(voice="orpheus")[2:] == ["snac"] and needed(voice="off")[2:] == []
    assert needed(voice="en_GB-alan-low")[2] == "rhasspy/piper-voices/en/en_GB/alan/low/en_GB-alan-low.onnx"


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"voice": "../x"}, "There is no voice"),
        ({"voice": "kokoro", "language": "de"}, "has no German voice"),
        ({"voice": "en_US-john-medium", "language": "de"}, "does not speak German"),
    ],
)
def test_an_unfitting_voice_is_refused(given, message):
    with pytest.raises(JackyError, match=message):
        choices.voice(Settings("speaker", settings.SPEAKER, given))


def test_an_engine_that_would_land_on_the_cpu_is_an_error(monkeypatch):
    monkeypatch.setattr("onnxruntime.get_available_providers", lambda: ["CPUExecutionProvider"])
    with pytest.raises(JackyError, match="would run on the CPU"):
        onnx_sessions.session(b"", threads=1, gpu=True)


def test_word_ends_survive_merged_and_expanded_words():
    phonemes = phonemize(["wait", "for", "a", "", "121", "days."], "en-us", set(map(chr, range(9000))))
    parts = [phonemes.symbols[a:b].strip() for a, b in zip([0, *phonemes.ends], phonemes.ends, strict=False)]
    assert parts[1].startswith("f") and len(parts[2]) == 1 and parts[3] == ""
    assert parts[4].startswith("wˈʌn") and parts[4].endswith("wˈʌn") and parts[5] == "dˈeɪz"


def test_pipers_timings_cut_the_sound_between_the_words(piper, ears):
    takes = list(piper.speak(["We", "walked", "through", "the", "garden", "before", "breakfast", "today."], Stop()))
    sound = np.concatenate([take.samples for take in takes])
    cut = soxr.resample(sound[: takes[-1].ends[4]], VOICE_RATE, MIC_RATE)
    assert len(takes) > 1 and plain(ears.transcribe_recording(cut))[-1] == "garden"


def test_piper_in_stretches_gives_the_samples_of_one_run(piper, monkeypatch):
    def sound():
        return np.concatenate([take.samples for take in piper.speak(["The", "kettle", "is", "boiling."], Stop())])

    streamed = sound()
    monkeypatch.setattr(piper_module, "FIRST_STRETCH", 10_000)
    assert np.abs(streamed - sound()).max() < 1e-3


def test_kokoro_times_its_words_and_can_be_stopped(tmp_path):
    # The real network with a neutral style: a voice's file is a separate download.
    np.zeros((510, 256), np.float32).tofile(style := tmp_path / "af_test.bin")
    folder = models.locate("kokoro")
    kokoro = Kokoro(folder / "model.onnx", folder / "tokenizer.json", style, speed=1, threads=1, gpu=False)
    (take,) = kokoro.speak(["A", "wonderful", "day."], stop := Stop())
    assert 0 < take.ends[1] - take.ends[0] > VOICE_RATE / 4 and take.ends[1] < take.ends[2] <= len(take.samples)
    stop.set()
    with pytest.raises(Exception, match="terminate"):
        next(kokoro.speak(["Never."], stop))


@pytest.fixture
def completions():
    """Stands in for llama-server: five frames, in which code i of frame f is 10 f + i."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.end_headers()

        def do_POST(self):
            server.asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            self.do_GET()
            numbers = [5, *(10 + 4096 * i + 10 * f + i for f in range(5) for i in range(7))]
            text = "".join(f"<custom_token_{number}>" for number in numbers)
            for start in range(0, len(text), 13):
                self.wfile.write(f"data: {json.dumps({'content': text[start : start + 13]})}\n\n".encode())

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        yield server
        server.shutdown()


def test_orpheus_unpacks_codes_into_layers_and_streams_every_frame(completions, tmp_path):
    # Stands in for SNAC: each sample is the code of the finest layer that covers it.
    snac = onnx.parser.parse_model("""<ir_version: 8, opset_import: ["" : 17]>
        snac (int64[1,A] a, int64[1,B] b, int64[1,C] c) => (float[1,C,512] sound) {
            axis = Constant<value_ints = [2]>()  shape = Constant<value_ints = [1, 1, 512]>()
            real = Cast<to = 1>(c)  column = Unsqueeze(real, axis)  sound = Expand(column, shape) }""")
    for layer, entry in enumerate(snac.graph.input):
        entry.name = f"audio_codes.{layer}"
    snac.graph.node[2].input[0] = "audio_codes.2"
    onnx.save(snac, tmp_path / "snac.onnx")
    voice = Orpheus(tmp_path / "snac.onnx", name="tara", port=completions.server_port, threads=1, gpu=False)
    takes = list(voice.speak(["Hi", "there."], Stop()))
    sound = np.concatenate([take.samples for take in takes])
    assert completions.asked["prompt"] == [128259, 128000, "tara: Hi there.", 128009, 128260, 128261, 128257]
    assert list(sound[::512]) == [10 * frame + code for frame in range(5) for code in (2, 3, 5, 6)]
    assert len(takes) == 4 and takes[-1].ends[-1] == len(sound)
