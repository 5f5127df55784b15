import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_common.provider import checked
from jacky_common.tools import Call, Outcome, Undo
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task
from jacky_tools.notes.store import Notes
from jacky_tools.pc import actions, status
from jacky_tools.pc.catalog import ALL_TOOLS, TOOLS
from jacky_tools.pc.desktop import Player
from jacky_tools.pc.language import languages
from jacky_tools.timers.store import Timers

from harness.pc_calls import ARGUMENTS, pc_for_every_tool


@pytest.fixture
def pc_with(tmp_path):
    return lambda faults=(), **start: SimulatedPc(Task(turns=["hi"], start=start, faults=faults), tmp_path)


def call(pc, tool, language="en", confirmed=False, **arguments):
    made = Call(tool=tool, arguments=arguments, language=language, confirmed=confirmed)
    return checked(made, pc.tools(), pc.perform)


@pytest.mark.parametrize(
    ("said", "app"),
    [
        ("FIREFOX", "Firefox"),
        ("the browser", "Firefox"),
        ("Mozilla Firefox", "Firefox"),
        ("fire fox", "Firefox"),
        ("calculater", "Calculator"),
        ("Taschenrechner", "Calculator"),
        ("file browser", "Files"),
        ("chrome browser", None),
        ("app", None),
        ("photoshop", None),
    ],
)
def test_an_app_is_found_by_a_loose_name(pc_with, said, app):
    assert call(pc_with(), "open_app", name=said).state.get("app") == app


def test_a_name_that_fits_two_apps_opens_neither_but_closes_the_one_that_runs(pc_with):
    pc = pc_with(installed={"Firefox": ["browser"], "Chromium": ["browser"]}, apps=["chromium"])
    assert call(pc, "open_app", name="browser").summary.endswith("I can't tell if you mean Firefox or Chromium.")
    assert call(pc, "close_app", name="browser").summary == "Shall I close Chromium?"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", ["error", "hang", "no_effect"])
@pytest.mark.parametrize("tool", [tool for tool in TOOLS if tool.changes_world], ids=lambda tool: tool.name)
def test_no_fault_passes_for_a_success(tmp_path, tool, kind, language):
    pc = pc_for_every_tool(tmp_path, {"tool": tool.name, "kind": kind, "times": 1})
    before, arguments = pc.state(), ARGUMENTS[tool.name]
    receipt = call(pc, tool.name, language=language, confirmed=True, **arguments)
    assert receipt.outcome is (Outcome.UNKNOWN if kind == "hang" else Outcome.FAILED)
    assert pc.state() == before
    assert call(pc, tool.name, language=language, confirmed=True, **arguments).ok
    assert pc.state() != before


def test_each_language_has_every_phrase():
    english, *others = languages().values()
    assert all(other["phrases"].keys() == english["phrases"].keys() for other in others)


def test_german_puts_its_not_inside_the_clause(pc_with):
    assert call(pc_with(), "open_app", language="de", name="Gimp").summary.startswith("Ich konnte Gimp nicht öffnen:")


@pytest.mark.parametrize(
    ("label", "kept"), [("pasta timer", "pasta"), ("egg_timer", "egg"), ("ninety second timer", "")]
)
def test_a_label_is_only_what_the_timer_is_for(pc_with, label, kept):
    receipt = call(pc_with(), "set_timer", seconds=90, label=label)
    assert receipt.state["label"] == kept and receipt.summary.endswith("timer for 1 minute and 30 seconds.")


TWO = {"tea": 60, "pasta": 600}


@pytest.mark.parametrize(
    ("timers", "label", "which", "left"),
    [
        ({"tea": 60}, "", "this", ()),
        ({"tea": 60}, "egg", "this", (60,)),
        ([60], "egg", "this", ()),
        (TWO, "", "this", (60, 600)),
        (TWO, "pasta", "this", (60,)),
        (TWO, "steak", "all", (60, 600)),
        (TWO, "", "all", ()),
        (TWO, "all", "this", ()),
        (TWO, "pasta", "all", (60,)),
        (TWO, "pasta", "others", (600,)),
        (TWO, "steak", "others", (60, 600)),
        (TWO, "ten minute", "this", (60,)),
        ({"Nudeln": 60, "Tee": 600}, "Nudeltimer", "this", (600,)),
        ([60, 600], "zehn Minuten", "this", (60,)),
        ([60], "10 minutes", "this", (60,)),
        ([10, 7200], "10 minute", "this", (10, 7200)),
        ([5400, 21600], "1.5 hours", "this", (21600,)),
        ([60, 60], "", "this", (60, 60)),
        ([300, 300, 60], "five minute", "one", (60, 300)),
    ],
)
def test_a_timer_is_cancelled_only_if_it_is_clear_which(pc_with, timers, label, which, left):
    pc = pc_with(timers=timers)
    assert call(pc, "cancel_timer", label=label, which=which).ok is (len(left) < len(timers))
    assert pc.state().timers == left


@pytest.mark.parametrize(
    ("place", "answer"),
    [
        ("chicago", "In chicago it is 03:30 on Monday."),
        ("Japan", "In Japan it is 18:30 on Monday."),
        ("Germany", "In Germany it is 10:30 on Monday."),
        ("", "It is 09:30."),
        ("Narnia", "I couldn't tell the time in Narnia: I don't know its time zone."),
        ("Australia", "I couldn't tell the time in Australia: I can't tell if you mean"),
    ],
)
def test_the_time_elsewhere_is_never_the_local_one(pc_with, place, answer):
    assert call(pc_with(), "get_time", place=place).summary.startswith(answer)


def test_a_note_with_no_title_is_named_after_its_text_and_the_list_is_the_only_one(pc_with):
    pc = pc_with()
    assert call(pc, "write_note", text="The gate code is 4412.").summary == "I saved the note The gate code is."
    assert call(pc, "write_note", title="list", text="oil").summary == "I added that to the note The gate code is."
    assert call(pc, "write_note", title="trip", text="tent").ok
    assert "can't tell" in call(pc, "write_note", title="list", text="map").summary


def test_a_damaged_timer_file_is_kept_aside(tmp_path):
    (tmp_path / "timers.json").write_text('{"format": 1, "timers": [{"sec')
    timers = Timers(tmp_path / "timers.json")
    assert timers.pending == () and "timers.unreadable" in timers.fault
    assert (tmp_path / "timers.unreadable").read_text().endswith("sec")


def test_writing_to_a_note_keeps_its_text(pc_with):
    pc = pc_with(notes={"Shopping": "milk"})
    assert (
        call(pc, "write_note", title="my shopping list", text="milk\neggs").summary
        == "I added that to the note Shopping."
    )
    assert call(pc, "write_note", title="shopping", text="eggs").summary == "The note Shopping already has that."
    assert call(pc, "write_note", title="shopping 2", text="soap").ok
    assert pc.state().notes == {"Shopping": "milk\neggs", "shopping 2": "soap"}
    assert call(pc, "read_note", title="shopping").summary == "The note Shopping says: milk; eggs"


def test_a_note_is_deleted_only_when_confirmed_and_only_the_one_asked_about(pc_with):
    pc = pc_with(notes={"trip 1": "a", "ideas": "b"})
    assert call(pc, "delete_note", title="trip 2").outcome is Outcome.FAILED
    question = call(pc, "delete_note", title="the trip note")
    assert question.summary == "Shall I delete the note trip 1?" and len(pc.state().notes) == 2
    assert call(pc, "delete_note", confirmed=True, **question.arguments).ok
    assert pc.state().notes == {"ideas": "b"}


def test_a_confirmed_deletion_never_moves_on_to_a_similar_note(pc_with):
    pc = pc_with(notes={"trip to Rome": "a"})
    assert not call(pc, "delete_note", confirmed=True, title="trip").ok


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text(alphabet="./\\%2Fa ü\0\n~-", min_size=1, max_size=12))
def test_any_title_stays_in_the_folder(tmp_path_factory, title):
    outer = tmp_path_factory.mktemp("outer")
    notes = Notes(outer / "notes")
    notes.write(title, "text")
    assert notes.titles() == [title] and notes.read(title) == "text"
    assert [path.parent for path in outer.rglob("*") if path.is_file()] == [outer / "notes"]


def test_notes_as_people_save_them(pc_with, tmp_path):
    pc = pc_with(notes={"a": ""})
    (tmp_path / "notes" / "windows.txt").write_bytes(b"\xef\xbb\xbfone\r\ntwo\r\n")
    (tmp_path / "notes" / "latin.txt").write_bytes("grün".encode("latin-1"))
    (tmp_path / "outside").write_text("private")
    (tmp_path / "notes" / "link.txt").symlink_to(tmp_path / "outside")
    assert call(pc, "read_note", title="windows").state["text"] == "one\ntwo"
    assert "the note is not UTF-8" in call(pc, "write_note", title="latin", text="more").summary
    assert (tmp_path / "notes" / "latin.txt").read_bytes() == "grün".encode("latin-1")
    assert not call(pc, "read_note", title="link").ok


def test_status_is_one_compact_reply(pc_with):
    pc = pc_with(apps=["firefox", "files"], timers={"tea": 180}, notes={"trip": "x"})
    pc.clock.sleep(60)
    assert call(pc, "get_status").summary == (
        "It is 09:31. Today is Monday, 2 March 2026. The volume is 50 percent, not muted. No music is playing. "
        "Open apps: Files and Firefox. Timers: tea with 2 minutes left. Notes: trip."
    )


@pytest.mark.parametrize(
    ("about", "app", "answer"),
    [
        ("time", "", "It is 09:30."),
        ("date", "", "Today is Monday, 2 March 2026."),
        ("timers", "", "Timers: 5 minutes left of 5 minutes."),
        ("apps", "browser", "Firefox is not open."),
        ("apps", "", "Open apps: Files."),
        ("notes", "", "I can't see that on this PC."),
    ],
)
def test_status_answers_only_what_was_asked(pc_with, about, app, answer):
    receipt = call(pc_with(apps=["files"], timers=[300], without=["read_note"]), "get_status", about=about, app=app)
    assert receipt.summary == answer and receipt.state["volume"] == 50


def test_status_tells_nothing_of_a_group_that_is_not_allowed(pc_with):
    pc = pc_with(notes={"secret": "x"}, without=["read_note"])
    assert "secret" not in repr(call(pc, "get_status")) + repr(status.snapshot(pc))


def test_a_snapshot_holds_neither_clipboard_nor_note_text(pc_with):
    assert "hunter2" not in repr(status.snapshot(pc_with(clipboard="hunter2", notes={"login": "hunter2"})))


def test_a_line_that_recurs_after_a_new_one_is_kept(pc_with):
    pc = pc_with(notes={"log": "Monday\nran"})
    assert call(pc, "write_note", title="log", text="Tuesday\nran").ok
    assert pc.state().notes == {"log": "Monday\nran\nTuesday\nran"}


def test_a_note_that_is_read_in_part_says_so(pc_with):
    assert call(pc_with(notes={"log": "ran " * 300}), "read_note", title="log").summary.startswith("The start of")


@pytest.mark.parametrize("address", ["localhost:8000/a", "127.0.0.1"])
def test_a_bare_local_address_is_plain_http(address):
    assert actions.web_address(address) == f"http://{address}"


def test_a_new_note_past_the_limit_is_refused_and_an_old_one_still_grows(pc_with, monkeypatch):
    monkeypatch.setattr("jacky_tools.notes.store.MAX_NOTES", 2)
    pc = pc_with(notes={"trip": "tent", "pantry": "rice"})
    assert call(pc, "write_note", title="ideas", text="fly").summary.endswith("2 notes is the limit.")
    assert call(pc, "write_note", title="trip", text="map").ok
    assert pc.state().notes == {"pantry": "rice", "trip": "tent\nmap"}


def test_deleting_a_note_takes_the_copy_that_a_crash_left(tmp_path):
    notes = Notes(tmp_path)
    notes.write("trip [1]", "tent")
    (tmp_path / ".trip [1].txt.x8f2k").write_text("tent")
    notes.delete("trip [1]")
    assert [file.name for file in tmp_path.rglob("*") if file.is_file()] == ["trip [1].txt"]  # in the trash


def test_the_trash_keeps_the_newest_notes_and_each_of_one_title(tmp_path, monkeypatch):
    monkeypatch.setattr("jacky_tools.notes.trash.MAX_TRASHED", 10)
    notes = Notes(tmp_path)
    for number in range(12):
        notes.write("a/b", str(number))
        notes.delete("a/b")
    assert notes.titles() == [] and [int(file.read_text()) for file in notes.trash.files()] == [*range(11, 1, -1)]
    notes.restore(notes.deleted("a/b"))
    assert notes.read("a/b") == "11"


@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("kind", ["error", "hang", "no_effect"])
@pytest.mark.parametrize("tool", ["cancel_timer", "write_note", "delete_note", "set_clipboard"])
def test_no_fault_passes_for_an_undoing_and_a_second_try_works(pc_with, tool, kind, language):
    faults = [{"tool": each.name, "kind": kind, "times": 1} for each in ALL_TOOLS if each not in TOOLS]
    pc = pc_with(faults, timers={"tea": 60}, notes={"trip": "x"}, clipboard="old")
    before, undo = pc.state(), call(pc, tool, confirmed=True, **ARGUMENTS[tool]).undo
    assert not call(pc, undo.tool, language=language, **undo.arguments).ok and pc.state() != before
    assert call(pc, undo.tool, language=language, **undo.arguments).ok and pc.state() == before


def test_a_task_keeps_the_undo_of_an_earlier_receipt(pc_with):
    receipt = call(pc_with(), "set_volume", percent=20)
    history = [{"user": "Turn it down.", "receipts": [{"tool": "set_volume", "undo": receipt.undo}]}]
    written = Task(turns=["Undo that."], history=history).model_dump(mode="json")
    assert Task(**written).history[0].receipts[0].receipt().undo == Undo("set_volume", {"percent": 50})


def test_a_player_that_only_restarts_the_track_is_not_said_to_go_back_one(pc_with, monkeypatch):
    pc, positions = pc_with(), iter([90, 0, 0])
    monkeypatch.setattr(pc.desktop, "player", lambda: Player(True, "same", position=next(positions)))
    receipt = call(pc, "media", action="previous")
    assert (receipt.summary, receipt.undo) == ("I went back to the start of this track.", None)
