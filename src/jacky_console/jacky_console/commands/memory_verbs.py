"""What each verb of `jacky memory` does."""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from jacky_msgs.srv import Curate, Forget, Recall, Remember

from jacky_common import paths
from jacky_common.errors import JackyError
from jacky_console.client import Client, emit
from jacky_console.text_input import read_text
from jacky_memory import settings

ANSWER_SECONDS = 300.0
MAX_LIST_MEGABYTES = 1

WHAT_IS_STORED = """\
Long-term memory is on. From now on Jacky keeps, unencrypted and on this machine only, in {}:
  - everything you say or type to it, and its replies (text, never sound);
  - the facts it finds in your words, about you and about people and things you mention, each with a quote.
`jacky memory list` shows them, `jacky memory forget` erases them, and `jacky memory disable` stops this."""
_EDITING = "# One fact a line, with an optional [category] in front. A line that you delete is forgotten for good.\n"


@dataclass(frozen=True)
class Session:
    graph: Client
    arguments: argparse.Namespace

    def call(self, kind: Any, name: str, /, **fields: object) -> Any:
        try:
            json.dumps(fields, ensure_ascii=False).encode()
        except UnicodeEncodeError:
            raise JackyError("The input is not UTF-8.") from None
        request = kind.Request(workspace=self.arguments.workspace, **fields)
        response = self.graph.call(kind, f"memory/{name}", request, seconds=ANSWER_SECONDS)
        if response.error_code:
            raise JackyError(response.error_msg)
        return response

    def curate(self, verb: str, /, **arguments: object) -> Any:
        return json.loads(self.call(Curate, "curate", verb=verb, arguments=json.dumps(arguments)).result)

    def tell(self, record: object, text: str) -> None:
        if self.arguments.json:
            emit(record)
        else:  # a robot's or a file's words must not steer the terminal
            print("".join(c if c.isprintable() or c == "\n" else " " for c in text), flush=True)

    def progress(self, line: str) -> None:
        if sys.stderr.isatty() and not self.arguments.json:
            print(f"\r\x1b[K{line}", end="", file=sys.stderr, flush=True)


def enable(session: Session) -> None:
    _set_gates(session, True)
    session.tell({"enabled": True}, WHAT_IS_STORED.format(paths.home()))


def disable(session: Session) -> None:
    _set_gates(session, False)
    kept = "What is stored stays until `jacky memory forget --all`."
    session.tell({"enabled": False}, f"Long-term memory is off: nothing is stored or recalled. {kept}")


def _set_gates(session: Session, on: bool) -> None:
    for gate in (settings.ALLOWED, settings.ENABLED):
        session.graph.set_setting("memory", gate.name, on)
    session.curate("tokens")  # it is answered once the change has taken effect


def status(session: Session) -> None:
    now = session.curate("status")
    lines = [
        "Long-term memory is on." if now["enabled"] else settings.HOW_TO_ENABLE,
        "{turns:,} turns, {facts:,} facts, {entries:,} entries.".format(**now),
        f"{now['unextracted']:,} turns or sentences wait for extraction." if now["unextracted"] else "",
        f"{now['unembedded']:,} turns wait for their vectors." if now["unembedded"] else "",
        now["trouble"],
    ]
    session.tell(now, "\n".join(filter(None, lines)))


def list_facts(session: Session) -> None:
    facts = session.curate("list")["facts"]
    for subject, group in groupby(facts, key=lambda fact: fact["subject"]):
        if not session.arguments.json:
            session.tell(None, subject)
        for fact in group:
            beyond = "  (beyond the budget: recalled on demand)" if subject == "user" and not fact["in_prompt"] else ""
            session.tell(fact, f"  {fact['id']}  {_line(fact)}{beyond}")
    if not facts and not session.arguments.json:
        status(session)


def _line(fact: dict[str, str]) -> str:
    return f"[{fact['category']}] {fact['text']}" if fact["category"] else fact["text"]


def show(session: Session) -> None:
    _tell_entry(session, session.curate("show", name=session.arguments.name))


def restore(session: Session) -> None:
    _tell_entry(session, session.curate("restore", name=session.arguments.name, revision=session.arguments.revision))


def _tell_entry(session: Session, entry: dict[str, Any]) -> None:
    lines = [f"{entry['name']}: {entry['summary']}", "", "Facts"]
    for fact in entry["facts"]:
        lines.append(f"  {fact['id']}  {_line(fact)}")
        lines += [f"      “{fact['quote']}” ({fact['time'][:10]})"] if fact["quote"] else []
    lines += [f"Links: {', '.join(entry['links']) or 'none'}", f"Triggers: {', '.join(entry['triggers'])}", "Revisions"]
    for revision in reversed(entry["revisions"]):
        held = " ".join(filter(None, [revision["summary"], *revision["facts"]]))
        lines.append(f"  {revision['number']}  {revision['time'][:16]}  {held}")
    session.tell(entry, "\n".join(lines))


def recall(session: Session) -> None:
    arguments = session.arguments
    lines = (line.decode("utf-8-sig", "surrogateescape") for line in sys.stdin.buffer)
    for query in map(str.strip, lines if arguments.query == ["-"] else [" ".join(arguments.query)]):
        # A blank line gets its line too, so that answers stay in step with queries.
        blank = not query and arguments.query == ["-"]
        hits = [] if blank else session.call(Recall, "recall", query=query, k=arguments.k, kind=arguments.kind).hits
        records = [{name: getattr(hit, name) for name in hit.get_fields_and_field_types()} for hit in hits]
        session.tell({"hits": records}, "\n".join(map(_hit, hits)) or "Nothing found.")


def _hit(hit: Any) -> str:
    said = f"{hit.time[:10]} {hit.speaker}: " if hit.kind == "turn" else ""
    return f"{hit.id}  {said}{' '.join(hit.text.split())}" + ("  (since corrected)" if hit.outdated else "")


def remember(session: Session) -> None:
    text, category = " ".join(session.arguments.text), session.arguments.category
    ids = list(session.call(Remember, "remember", text=text, category=category).ids)
    session.tell({"ids": ids}, f"Kept as {', '.join(ids)}.")


def edit(session: Session) -> None:
    arguments = session.arguments
    change = {"name": arguments.entry, "summary": arguments.summary, "triggers": arguments.triggers}
    if arguments.file:
        change["text"] = _text_of(arguments.file)
    elif arguments.summary is None and arguments.triggers is None:
        change["base"] = session.curate("show", name=arguments.entry)["text"]
        change["text"] = _in_editor(change["base"]) if sys.stdin.isatty() or _editor() else _text_of("-")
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
            subprocess.run([*(_editor() or ["vi"]), str(file)], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise JackyError("The editor failed, so nothing was changed. Set $EDITOR, or name a file.") from error
        return _text_of(str(file))


def extract(session: Session) -> None:
    if "cortex" in session.graph.health():
        session.graph.wait_for("cortex")
    now = session.curate("extract")
    missing_since = time.monotonic()
    while now["unextracted"]:
        if now["language_model"]:
            missing_since = time.monotonic()
        elif time.monotonic() - missing_since > 3:  # discovery takes a moment
            raise JackyError(f"No language model is running, so {now['unextracted']:,} turns wait for `jacky run`.")
        if not now["enabled"] or now["stalled"]:
            raise JackyError(now["trouble"] or settings.HOW_TO_ENABLE)
        session.progress(f"{now['unextracted']:,} left")
        time.sleep(0.2)
        now = session.curate("status")
    session.progress("")
    session.tell(now, f"Nothing waits for extraction. Memory holds {now['facts']:,} facts. {now['trouble']}".strip())


def forget(session: Session) -> None:
    arguments, what = session.arguments, " ".join(session.arguments.what)
    if arguments.all == bool(what):
        raise JackyError("Name what to forget, or give --all.")
    found: dict[str, Any] = (
        session.curate("identify", words=what) if what else {"is_id": False, "texts": ["everything in the workspace"]}
    )
    key = what if found["is_id"] else ""
    if not arguments.yes and not key and (arguments.all or len(found["texts"]) > 1):
        _confirm(session, found["texts"])
    erased = session.call(Forget, "forget", id=key, about="" if key else what, all=arguments.all)
    told = "Everything is forgotten." if arguments.all else f"Forgotten: {erased.facts} facts and {erased.turns} turns."
    session.tell({"facts": erased.facts, "turns": erased.turns}, told)


def _confirm(session: Session, found: list[str]) -> None:
    if not sys.stdin.isatty() or session.arguments.json:
        raise JackyError(
            f"This erases {found[0] if len(found) == 1 else f'{len(found)} memories'} for good. Add --yes."
        )
    session.tell(None, "\n".join(["This erases for good:", *(f"  {text}" for text in found)]))
    if input("Go on? [y/N] ").strip().lower() not in ("y", "yes"):
        raise JackyError("Nothing was forgotten.")


def import_file(session: Session) -> None:
    given = session.arguments.file
    path = Path("/dev/stdin" if given == "-" else given)
    if not path.exists() or path.is_dir():
        raise JackyError(f"{given} is no file.")
    with tempfile.TemporaryDirectory(prefix="jacky-") as folder:
        if path.is_relative_to("/dev") or not path.is_file():  # the memory node cannot open this process's pipe
            with path.open("rb") as source, (path := Path(folder) / "input.jsonl").open("wb") as copy:
                shutil.copyfileobj(source, copy)
        result = session.curate("import", path=str(path.absolute()))
    while (now := session.curate("status"))["unembedded"] and now["enabled"]:
        if (health := session.graph.health().get("memory")) and (trouble := health.troubles.get("store")):
            raise JackyError(f"The turns are kept, but have no vectors yet. {trouble}")
        session.progress(f"{now['unembedded']:,} turns left to embed")
        time.sleep(0.2)
    session.progress("")
    session.tell(result, "Imported {turns:,} new turns and {facts:,} new facts.".format(**result))


def export(session: Session) -> None:
    result = session.curate("export", path=str(session.arguments.path.absolute()))
    session.tell(result, f"Wrote {', '.join(result['files'])}. Forgetting does not reach an export.")


def tokens(session: Session) -> None:
    arguments = session.arguments
    if arguments.action == "add":
        made = session.curate("grant", robot=arguments.robot, read_only=arguments.read_only)
        session.tell(made, f"{made['token']}\nIt opens the workspace {made['workspace']}, and is not shown again.")
    elif arguments.action == "revoke":
        session.tell(session.curate("revoke", robot=arguments.robot), f"The token of {arguments.robot} is revoked.")
    else:
        granted = session.curate("tokens")["tokens"]
        for row in granted:
            session.tell(
                row, f"{row['robot']}: workspace {row['workspace']}{', read-only' if row['read_only'] else ''}"
            )
        if not granted and not arguments.json:
            print("No robot has a token. `jacky memory tokens add NAME` makes one.")
