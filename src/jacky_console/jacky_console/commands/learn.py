"""`jacky learn`: retrain the heads now, show how they stand, or roll one back."""

import argparse
import time
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from jacky_common.errors import JackyError
from jacky_console import client
from jacky_console.memory_verbs.session import Session
from jacky_memory.heads.lessons import Head

NIGHTS_SHOWN = 7

_ASK_SECONDS = 0.3

Status = dict[str, Any]


def configure(parser: argparse.ArgumentParser) -> None:
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--status", action="store_true", help="show each head and the last nights, and learn nothing")
    instead.add_argument(
        "--rollback", choices=[*map(str, Head)], metavar="HEAD", help="go back to a head's earlier version: %(choices)s"
    )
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
        else:
            return _learn(session)
    return 0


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
    session.tell(status, "\n".join(f"{one['name']:<12}{one['decision']:<11}{one['reason']}" for one in outcomes))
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
