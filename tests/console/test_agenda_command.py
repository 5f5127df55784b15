"""The calendars are written for this test, in the layout of each program's export."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest

from jacky_console.main import main
from jacky_tools.pc.clock import WallClock

CALENDARS = Path(__file__).with_name("calendars")
LISTED = {
    "google": [
        ("2026-03-17T18:00", "Choir"),
        ("2026-03-20", "Jörg's birthday"),
        ("2026-03-31T17:00", "Choir"),
        ("2026-04-08T16:00", "Choir, dress rehearsal"),
    ],
    "outlook": [("2026-03-30T08:00", "Budget review with a title that is long enough to be folded")],
    "thunderbird": [("2026-03-18T11:00", "File the tax return")],
}


@pytest.fixture
def agenda(capsys, monkeypatch):
    monkeypatch.setattr(WallClock, "now", lambda _: datetime(2026, 3, 2, 9, tzinfo=UTC))
    return lambda *words: (main(["agenda", *map(str, words)]), *capsys.readouterr())


def listed(agenda):
    rows = map(json.loads, agenda("--json", "--from", "2026-03-02", "--days", 60)[1].splitlines())
    return [(row["at"], row["title"]) for row in rows]


@pytest.mark.parametrize("name", LISTED)
def test_an_export_imports_whole_and_only_once_and_comes_back_out(agenda, name, tmp_path, monkeypatch):
    assert agenda("import", CALENDARS / f"{name}.ics")[0] == 0
    assert agenda("import", CALENDARS / f"{name}.ics")[1].startswith("Imported 0 new")
    assert listed(agenda) == LISTED[name]
    out = tmp_path / "out.ics"
    assert agenda("export", out)[0] == 0
    assert "--overwrite" in agenda("export", out)[2]
    assert out.read_text().count("\nUID:") == (CALENDARS / f"{name}.ics").read_text().count("\nUID:")
    monkeypatch.setenv("JACKY_HOME", str(tmp_path / "other"))
    agenda("import", out)
    assert listed(agenda) == LISTED[name]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\r", ""),
        lambda text: f"\r\n{text}\r\n\r\n",
        lambda text: text * 2,
    ],
)
def test_it_may_have_been_through_an_editor(agenda, tmp_path, saved):
    (file := tmp_path / "in.ics").write_bytes(saved((CALENDARS / "google.ics").read_bytes().decode()).encode())
    assert agenda("import", file)[0] == 0 and listed(agenda) == LISTED["google"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("END:VCALENDAR", "", "END:VCALENDAR"),
        ("DATE:20260320", "DATE:20260340", "Jörg's birthday"),
        ("DTSTART;VALUE=DATE:20260320\r\n", "", "no start"),
        ("Europe/Berlin:20260317T19", "Mars/Olympus:20260317T19", "Mars/Olympus"),
        ("FREQ=WEEKLY;WKST", "FREQ=SECONDLY;WKST", "more often than daily"),
        ("BEGIN:VCALENDAR", "Subject,Start Date", "iCalendar"),
    ],
)
def test_a_fault_is_named_and_nothing_changes(agenda, tmp_path, old, new, cause):
    (file := tmp_path / "in.ics").write_bytes(
        (CALENDARS / "google.ics").read_bytes().replace(old.encode(), new.encode())
    )
    status, _, error = agenda("import", file)
    assert status == 1 and cause in error and error.count("\n") == 1
    assert listed(agenda) == []
