"""A value that cannot work on this machine is refused, with the choices."""

import socket

import pytest

from jacky_common.errors import JackyError
from jacky_common.inference import graphics_card
from jacky_common.settings import Settings
from jacky_console.declarations import known_settings


def check(node, **changes):
    settings = Settings(node, known_settings()[node])
    settings.check({name: settings.known[name].read(value) for name, value in changes.items()})


@pytest.mark.parametrize(
    ("node", "name", "value", "named"),
    [
        ("cortex", "model", "smolm3-3b", "smollm3-3b"),
        ("cortex", "model", "whisper-base", "smollm3-3b"),
        ("cortex", "model", "/nowhere/model.gguf", "GGUF file"),
        ("cortex", "model", "maker/repository/model", "file.gguf"),
        ("cortex", "model", "~nobody-at-all/model.gguf", "cannot be"),
        ("cortex", "model", "x" * 300, "cannot be"),
        ("cortex", "model", "http://models.example/v1", "on this machine"),
        ("kinect", "kinect", "sythetic", "synthetic"),
        ("kinect", "kinect", __file__, "no bag"),
        ("memory", "embedder", "minilm", "multilingual-minilm"),
        ("speaker", "voice", "pipr", "piper"),
    ],
)
def test_a_mistyped_name(node, name, value, named):
    with pytest.raises(JackyError, match=named):
        check(node, **{name: value})


def test_good_names_pass_and_a_port_only_while_it_is_free(tmp_path):
    (file := tmp_path / "own.gguf").touch()
    for model in ("smollm2-1.7b", str(file), "maker/repository/model.gguf", "http://localhost:11434#qwen"):
        check("cortex", model=model)
    check("kinect", kinect=str(tmp_path))
    check("speaker", voice="af_heart")
    with socket.create_server(("127.0.0.1", 0)) as other, pytest.raises(JackyError, match="is taken"):
        check("page", port=(port := other.getsockname()[1]))
    check("page", port=port)


def test_profile_gpu_needs_a_card(monkeypatch):
    monkeypatch.setattr(graphics_card, "LIBRARY", "libnothing.so")
    with pytest.raises(JackyError, match="the choice is cpu"):
        check("cortex", profile="gpu")
