"""`jacky learn`: run a night now, show what was learned, or take some of it back."""

import argparse
import json
import time
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Any

from jacky_msgs.srv import CallTool, Plan

from jacky_common.errors import JackyError
from jacky_common.ros import conversions
from jacky_common.tools import Call
from jacky_common.wordings import LEARN_TOOL, calls_as_json
from jacky_console.commands.memory_verbs.session import Session
from jacky_console.graph import client
from jacky_console.terminal.view import printable
from jacky_language.words import plain
from jacky_memory.heads.lessons import Head
from jacky_sim.recording import confirmed
from jacky_sim.recording.bag_lessons import ANSWER_SECONDS
from jacky_sim.task import read_task

NIGHTS_SHOWN = 7

_ASK_SECONDS = 0.3

Status = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--status", action="store_true", help="show each head and the last nights, and learn nothing")
    instead.add_argument(
        "--rollback", choices=[*map(str, Head)], metavar="HEAD", help="go back to a head's earlier version: %(choices)s"
    )
    instead.add_argument("--remove", metavar="WORDING", help="unlearn a wording, named by its words or its id")
    instead.add_argument("--task", type=Path, metavar="FILE.yaml", help="keep a confirmed task, and learn its request")
    parser.add_argument(
        "--to", type=int, metavar="VERSION", help="for --rollback (default: the one before the current; 0: none)"
    )
    parser.add_argument("--workspace", default="", help="whose heads (default: the owner's, `home`)")
    client.add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.to is not None and not arguments.rollback:
        raise JackyError("--to needs --rollback HEAD.")
    with client.Client(arguments) as graph:
        graph.wait_for("memory")
        session = Session(graph, arguments)
        if arguments.status:
            status = session.curate("learning")
            session.tell(status, "\n".join(status_lines(status)))
        elif arguments.rollback:
            status = session.curate("rollback", head=arguments.rollback, version=arguments.to)
            session.tell(status, next(head["why"] for head in status["heads"] if head["name"] == arguments.rollback))
        elif arguments.remove:
            session.tell(session.curate("unlearn", id=_wording_id(session, arguments.remove)), "Removed.")
        elif arguments.task:
            line = _learn_task(graph, arguments.task)
            session.tell({"lesson": line}, line)
        else:
            return _learn(session)
    return 0


def _wording_id(session: Session, given: str) -> str:
    for item in session.curate("learning")["wordings"]["items"]:
        if given == item["id"] or plain(given) == plain(item["words"]):
            return str(item["id"])
    raise JackyError(f"There is no wording {given[:60]!r}. `jacky learn --status` lists them.")


def _learn_task(graph: client.Client, file: Path) -> str:
    if not (task := read_task(file)).confirmed:
        raise JackyError(f"{file} is not confirmed. Write what it should `expect`, and set `confirmed: true`.")
    confirmed.keep(file.stem, task)
    if task.expect.like:
        planned = graph.call(Plan, "cortex/plan", Plan.Request(text=task.expect.like), ANSWER_SECONDS)
        wanted = json.loads(planned.calls or "null")
    else:
        wanted = None if (steps := confirmed.calls_for(task)) is None else calls_as_json(steps)
    if wanted is None or len(task.turns) > 1:
        return "The task is kept. For a lesson it needs one turn, and `calls` or `like` under `expect`."
    spelt = (" ".join(map(str, (call["tool"].replace("_", " "), *call["arguments"].values()))) for call in wanted)
    given = {
        "words": task.turns[0].user,
        "means": task.expect.like or ", ".join(spelt) or "do nothing",
        "calls": wanted,
    }
    request = conversions.call_to_request(Call(tool=LEARN_TOOL, arguments=given))
    if not (receipt := conversions.receipt_from_msg(graph.call(CallTool, "memory/call_tool", request).receipt)).ok:
        raise JackyError(
            f"The task is kept, but nothing was learned from it. Is long-term memory on? {receipt.summary}"
        )
    return f"The task is kept. {receipt.summary}"


def _learn(session: Session) -> int:
    status = before = session.curate("learn")
    with session.progress("Learning. It holds still while you talk, and goes on if you press Ctrl-C."):
        while status["running"]:
            time.sleep(_ASK_SECONDS)
            status = session.curate("learning")
    if not status["nights"] or status["nights"] == before["nights"]:
        raise JackyError(
            "The run was given up: memory was turned off, erased or restarted, or `jacky status` says why."
        )
    outcomes = status["nights"][-1]["heads"]
    if (wordings := status["wordings"])["items"]:
        outcomes = [*outcomes, {"name": "wordings", **wordings}]
    lines = [f"{one['name']:<12}{one['decision']:<11}{one['reason']}" for one in outcomes]
    session.tell(status, "\n".join([*lines, *(f"Fixed: {name}" for name in wordings["fixed"])]))
    return int(any(one["decision"] == "failed" for one in outcomes))


def status_lines(status: Status) -> Iterator[str]:
    yield "Head        Lessons  Held out  Baseline          Its error   Error  Trust  Version"
    for head in status["heads"]:
        errors = ["-" if head[key] is None else f"{head[key]:.4f}" for key in ("baseline_error", "error")]
        kept = f" (kept: {', '.join(map(str, head['versions']))})" if head["versions"] else ""
        yield (
            f"{head['name']:<12}{head['lessons']:>7,}{head['held_out']:>10,}  {head['baseline'] or '-':<18}"
            f"{errors[0]:>9}{errors[1]:>8}{head['trust']:>7.3f}  {head['version'] or '-'}{kept}"
        )
    yield ""
    for head in status["heads"]:
        yield f"{head['name']:<12}{'Used.' if head['used'] else 'Not used.'} {head['why']}"
        if head["sources"]:
            yield f"{'':<12}Labels: " + ", ".join(f"{count:,} {source}" for source, count in head["sources"].items())
    if (wordings := status["wordings"])["items"]:
        yield f"\nYour wordings. {wordings['reason']}"
        yield from (
            printable(f"  “{one['words']}” means: {one['means']}  ({one['state']})") for one in wordings["items"]
        )
    fixed = (
        file.stem for file in confirmed.files() if (confirmed.result_of(file.stem) or {}).get("status") == "passed"
    )
    yield from (f"Fixed: the failure {name}" for name in fixed)
    if nights := status["nights"][-NIGHTS_SHOWN:]:
        yield f"\n{'Night':<18}" + "".join(f"{one['name']:<12}" for one in nights[0]["heads"]).rstrip()
    for night in nights:
        yield f"{_minute(night['time']):<18}" + "".join(f"{one['decision']:<12}" for one in night["heads"]).rstrip()
    if status["running"]:
        yield "\nA run is under way."
    elif status["enabled"]:
        yield f"\nThe next night begins at {_minute(status['next_night'])}."


def _minute(moment: str) -> str:
    return f"{datetime.fromisoformat(moment):%Y-%m-%d %H:%M}"
