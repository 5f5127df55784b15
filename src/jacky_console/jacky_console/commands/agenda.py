"""`jacky agenda`: lists, imports and exports. It needs no graph: the desktop node reads the same file."""

import argparse
import json
from datetime import date, timedelta
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.files.overwriting import refuse_loss
from jacky_common.files.user_files import read_text
from jacky_console.terminal.counts import counted
from jacky_console.terminal.view import printable
from jacky_tools.agenda import files
from jacky_tools.agenda.store import AHEAD, MAX_ENTRIES, Agenda
from jacky_tools.pc.clock import WallClock

MAX_MEGABYTES = 50


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", choices=("list", "import", "export"), default="list")
    parser.add_argument("file", nargs="?", metavar="FILE.ics", help="- for standard input or output")
    parser.add_argument("--from", dest="first", type=date.fromisoformat, metavar="DATE", help="list from this day")
    parser.add_argument("--days", type=int, default=30, help="how many to list (default: 30)")
    parser.add_argument("--overwrite", action="store_true", help="let an export replace a file")
    parser.add_argument("--json", action="store_true", help="print JSON Lines only")


def run(arguments: argparse.Namespace) -> int:
    agenda = Agenda(paths.agenda_file(), WallClock())
    if (arguments.action == "list") == bool(arguments.file):
        raise JackyError("Give a file to `import` or `export`, and none to `list`.")
    {"list": _list, "import": _import, "export": _export}[arguments.action](agenda, arguments)
    return 0


def _list(agenda: Agenda, arguments: argparse.Namespace) -> None:
    if not 1 <= arguments.days <= AHEAD.days:
        raise JackyError(f"--days must be from 1 to {AHEAD.days}.")
    agenda.renew()
    first = arguments.first or date.today()
    found = agenda.between(first, first + timedelta(arguments.days - 1), most=10 * MAX_ENTRIES)
    for each in found:
        at = f"{agenda.local(each.start):%Y-%m-%d{'' if each.is_all_day else 'T%H:%M'}}"
        record = {"id": each.uid, "kind": each.kind, "at": at, "title": each.title, "repeat": each.repeat}
        line = f"{at.replace('T', ' '):16}  {each.kind:8}  {printable(each.title)}{'  (repeats)' * bool(each.repeat)}"
        print(json.dumps(record) if arguments.json else line)
    if not (found or arguments.json):
        print(f"Nothing in the {counted(arguments.days, 'day')} from {first}.")


def _import(agenda: Agenda, arguments: argparse.Namespace) -> None:
    text = read_text(arguments.file, megabytes=MAX_MEGABYTES)
    try:
        entries = files.read_calendar(text)
        agenda.put(new := {uid: entry for uid, entry in entries.items() if agenda.entry(uid) != entry})
    except (JackyError, ValueError, OverflowError) as error:
        raise JackyError(f"{arguments.file}: {str(error).rstrip('.')}. Nothing was imported.") from None
    line = f"Imported {len(new):,} new or changed entries of {len(entries):,}."
    print(json.dumps({"entries": len(entries), "changed": len(new)}) if arguments.json else line)


def _export(agenda: Agenda, arguments: argparse.Namespace) -> None:
    text, file = files.written(entries := agenda.entries()), Path(arguments.file)
    if arguments.file == "-":
        print(text, end="")
        return
    refuse_loss(file, is_own=lambda _: arguments.overwrite, cure="Add --overwrite, or choose another name.")
    try:
        paths.write_private(file, text)
    except OSError as error:
        raise JackyError(f"{file} cannot be written: {error.strerror}.") from None
    wrote = f"Wrote {counted(len(entries), 'entry', 'entries')} to {file}."
    print(json.dumps({"entries": len(entries)}) if arguments.json else wrote)
