import stat
from pathlib import Path

import pytest

from jacky_common import settings
from jacky_common.errors import JackyError
from jacky_common.settings import Setting, Settings
from jacky_tools.settings import PERMISSIONS
from jacky_voice.settings import MUTED

TURNS = Setting("turns", 5, "How many.", (1, 50))
KEEP = Setting("keep", False, "Whether.")
VOICE = Setting("voice", "", "Which.")
KNOWN = (TURNS, KEEP, VOICE)
GUARDED = (*KNOWN, *PERMISSIONS, MUTED)


def write(content):
    file = settings.settings_file("node")
    file.parent.mkdir(parents=True)
    file.write_bytes(content)
    return file


def test_a_launch_argument_beats_the_saved_value_and_an_empty_one_does_not():
    Settings("node", KNOWN).save({"turns": 7, "keep": True, "voice": 'a: "b" # ü'})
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


def is_closed(chosen):
    return chosen[MUTED] and not any(chosen[permission] for permission in PERMISSIONS)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"allow_notes:false", "a space after the colon"),
        (b"  muted:true", "a space after the colon"),
        (b"allow_notes = false", "`name: value`"),
        (b"turns: [8", "`name: value`"),
        (b"allow_notes: flase", "must be true or false"),
        (b"allow_notes:", "must be true or false"),
        (b"alow_notes: false", "no setting 'alow_notes'"),
        (b"allow_apps: false", "given twice"),
        (b"# gr\xfcn", "not UTF-8"),
    ],
)
def test_a_bad_line_denies_and_mutes_is_named_and_is_never_overwritten(line, cause):
    file = write(content := b"allow_apps: true\nvoice: mine\n" + line + b"\nmuted: false\n")
    chosen = Settings("node", GUARDED)
    assert is_closed(chosen)
    [fault] = chosen.faults
    assert fault.startswith(f"{file}, line 3: ") and cause in fault and "allow_notes: false" in fault
    with pytest.raises(JackyError, match="line 3"):
        chosen.save({"keep": True})
    assert file.read_bytes() == content


def test_the_lines_around_a_bad_one_hold():
    write(b"turns: 8\nallow_notes:false\nvoice: mine\n")
    chosen = Settings("node", GUARDED)
    assert (chosen[TURNS], chosen[VOICE]) == (8, "mine")


@pytest.mark.parametrize("make", [Path.mkdir, lambda file: file.symlink_to("gone"), lambda file: file.symlink_to(file)])
def test_a_file_that_cannot_be_opened_denies_and_mutes(make):
    (file := write(b"")).unlink()
    assert not is_closed(Settings("node", GUARDED))
    make(file)
    chosen = Settings("node", GUARDED)
    assert is_closed(chosen) and str(file) in chosen.faults[0]
    with pytest.raises(JackyError, match="Nothing is saved"):
        chosen.save({"keep": True})


def test_a_mistyped_launch_argument_denies_or_mutes():
    chosen = Settings("node", GUARDED, {"allow_notes": "flase", "muted": "ture"})
    assert [chosen.values[name] for name in ("allow_notes", "muted", "allow_apps")] == [False, True, True]


@pytest.mark.parametrize("text", ["a\x7fb", "a\x85b\u2028c", "a:\tb\nallow_notes: true", "\U0001f600 " * 200 + "."])
def test_whatever_is_saved_can_be_read_again(text):
    Settings("node", GUARDED).save({"voice": text})
    chosen = Settings("node", GUARDED)
    assert (chosen[VOICE], chosen.faults) == (text, [])


def test_a_setting_of_another_version_is_kept_and_stops_no_change_where_no_permission_is_at_stake():
    file = write(b'gone: "free"\n')
    Settings("node", KNOWN).save({"turns": 7})
    assert file.read_text() == 'gone: "free"\nturns: 7\n'
