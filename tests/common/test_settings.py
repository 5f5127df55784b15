import stat

import pytest

from jacky_common import settings
from jacky_common.errors import JackyError
from jacky_common.settings import Setting, Settings

TURNS = Setting("turns", 5, "How many.", (1, 50))
KEEP = Setting("keep", False, "Whether.")
VOICE = Setting("voice", "", "Which.")
KNOWN = (TURNS, KEEP, VOICE)


def write(content):
    file = settings.settings_file("node")
    file.parent.mkdir(parents=True)
    file.write_bytes(content)
    return file


def test_a_launch_argument_beats_the_saved_value_and_an_empty_one_does_not():
    settings.save("node", {"turns": 7, "keep": True, "voice": 'a: "b" # ü'})
    chosen = Settings("node", KNOWN, {"turns": "9", "keep": ""})
    assert (chosen[TURNS], chosen[KEEP], chosen[VOICE], chosen.faults) == (9, True, 'a: "b" # ü', [])
    assert stat.S_IMODE(settings.settings_file("node").stat().st_mode) == 0o600


@pytest.mark.parametrize("bad", ["0", "51", "many", "2.5", True, "nan"])
def test_a_bad_value_is_one_line_and_the_default_stays(bad):
    chosen = Settings("node", KNOWN, {"turns": bad})
    assert chosen[TURNS] == 5
    assert "turns must be a whole number from 1 to 50" in chosen.faults[0]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_like_a_clean_one(encoding):
    write("# mine\r\n\r\nturns: 8 \r\nkeep: Yes\r\nvoice: off\r\n".encode(encoding))
    assert Settings("node", KNOWN).values == {"turns": 8, "keep": True, "voice": "off"}


def test_a_broken_file_is_named_and_never_overwritten():
    file = write(b"turns: [8")
    assert str(file) in Settings("node", KNOWN).faults[0]
    with pytest.raises(JackyError, match="cannot be read"):
        settings.save("node", {"keep": True})
    assert file.read_bytes() == b"turns: [8"
