"""Adding to memory, editing it and forgetting."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jacky_msgs.srv import Forget, Remember

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.files.user_files import read_text
from jacky_common.isolation import outside
from jacky_console.commands.memory_verbs.session import Session
from jacky_console.commands.memory_verbs.viewing import tell_entry
from jacky_console.terminal.counts import counted
from jacky_console.terminal.view import printable

MAX_LIST_MEGABYTES = 1
NAMED = 3
"""How much of a loss an error spells out, which is one line."""
_EDITING = "# One fact a line, with an optional [category] in front. A line that you delete is forgotten for good.\n"


def remember(session: Session) -> None:
    text, category = " ".join(session.arguments.text), session.arguments.category
    ids = list(session.call(Remember, "remember", text=text, category=category).ids)
    session.tell({"ids": ids}, f"Kept as {', '.join(ids)}.")


def edit(session: Session) -> None:
    arguments = session.arguments
    change = {"name": arguments.entry, "summary": arguments.summary, "triggers": arguments.triggers}
    if arguments.file or (arguments.summary is None and arguments.triggers is None):
        base = session.curate("show", name=arguments.entry)["text"]  # a fact that arrives from here on stays
        in_editor = not arguments.file and (sys.stdin.isatty() or _editor())
        change |= {"base": base, "text": _in_editor(base) if in_editor else _text_of(arguments.file or "-")}
        if not arguments.yes and (
            erased := session.curate("preview", name=arguments.entry, text=change["text"], base=base)["erases"]
        ):
            _confirm(session, erased)
    result = session.curate("edit", **change)
    session.tell(result, "Saved: {added} added, {forgotten} forgotten.".format(**result))


def _text_of(file: str) -> str:
    if not (text := read_text(file, megabytes=MAX_LIST_MEGABYTES)):
        raise JackyError("The input is empty, so nothing was changed. A single blank line empties the list.")
    return text


def _editor() -> list[str]:
    return shlex.split(os.environ.get("VISUAL") or os.environ.get("EDITOR") or "")


def _in_editor(text: str) -> str:
    with tempfile.TemporaryDirectory(prefix="jacky-") as folder:
        paths.write_private(file := Path(folder) / "facts.txt", f"{_EDITING}{text}\n")
        try:
            outside.call(subprocess.check_call, [*(_editor() or ["vi"]), str(file)])
        except (OSError, subprocess.CalledProcessError) as error:
            raise JackyError("The editor failed, so nothing was changed. Set $EDITOR, or name a file.") from error
        return _text_of(str(file))


def restore(session: Session) -> None:
    tell_entry(session, session.curate("restore", name=session.arguments.name, revision=session.arguments.revision))


def forget(session: Session) -> None:
    arguments, what = session.arguments, " ".join(session.arguments.what)
    if arguments.all == bool(what):
        raise JackyError("Name what to forget, or give --all.")
    found: dict[str, Any] = (
        session.curate("identify", words=what) if what else {"is_id": False, "texts": ["everything in the workspace"]}
    )
    key = what if found["is_id"] else ""
    if not arguments.yes and (
        arguments.all or (found["needs_yes"] and (found["texts"][1:] or (found["texts"] and not key)))
    ):
        _confirm(session, found["texts"])
    erased = session.call(Forget, "forget", id=key, about="" if key else what, all=arguments.all)
    gone = f"{counted(erased.facts, 'fact')} and {counted(erased.turns, 'turn')}"
    told = "Everything is forgotten." if arguments.all else f"Forgotten: {gone}."
    session.tell({"facts": erased.facts, "turns": erased.turns}, told)


def _confirm(session: Session, found: list[str]) -> None:
    # A list that was typed on standard input has closed it.
    if sys.stdin.closed or not sys.stdin.isatty() or session.arguments.json:
        named = "; ".join(printable(text[:100]).rstrip(".") for text in found[:NAMED]) + (
            "; ..." if found[NAMED:] else ""
        )
        what = named if len(found) == 1 else f"{len(found)} memories ({named})"
        raise JackyError(f"This erases {what} for good. Add --yes.")
    lines = ["This erases for good:", *(f"  {printable(text)}" for text in found), "Go on? [y/N] "]
    print("\n".join(lines), end="", file=sys.stderr, flush=True)  # standard output may be redirected
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise JackyError("Nothing was changed.")
