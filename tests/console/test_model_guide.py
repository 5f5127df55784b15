import pytest

from jacky_common import models
from jacky_console.model_files.model_guide import Machine, guide


@pytest.mark.parametrize(
    ("machine", "fits"),
    [
        (Machine(6.5), ["memory", "no", "no", "no"]),
        (Machine(16), ["memory", "memory", "memory", "no"]),
        (Machine(32, card=8.5), ["card", "card", "memory", "memory"]),
        (Machine(16, card=25.7), ["card"] * 4),
    ],
)
def test_a_model_fits_with_room_for_the_rest_of_jacky(machine, fits):
    assert [
        machine.fit(models.lookup(name)) for name in ("smollm2-1.7b", "smollm3-3b", "qwen3-14b", "qwen3.5-27b")
    ] == fits


def test_the_guide_marks_what_was_not_run_and_lists_only_language_models():
    lines = {line.split()[0]: line for line in guide(Machine(16))}
    assert "not run" in lines["qwen3-8b"] and "not run" not in lines["smollm3-3b"] and "whisper-base" not in lines


def test_the_largest_card_is_read_from_nvidia_smi(tmp_path, monkeypatch):
    (tmp_path / "nvidia-smi").write_text("#!/bin/sh\necho 8192; echo 24564")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert round(Machine.here().card) == 26
