"""`jacky guard check`: the guard's verdict on each row of a file, with no graph."""

import argparse
import json

from jacky_common.files.user_files import read_text
from jacky_common.settings import Settings
from jacky_console.graphless import default_pc, fetch_missing
from jacky_cortex.guard.judge import Judge, overall
from jacky_cortex.guard.rows import read_rows
from jacky_cortex.understanding.planner import Planner

MAX_MEGABYTES = 64


def configure(parser: argparse.ArgumentParser) -> None:
    line = "Print for each row whether the guard would hold its reply, and why."
    check = parser.add_subparsers(metavar="ACTION", required=True).add_parser("check", help=line, description=line)
    check.add_argument(
        "file",
        metavar="FILE.jsonl",
        help="rows of {user, reply, before?, receipts?: [{tool, arguments, ok}]}; - for standard input",
    )
    for each in (parser, check):
        each.add_argument("--json", action="store_true", default=argparse.SUPPRESS, help="print JSON Lines only")


def run(arguments: argparse.Namespace) -> int:
    rows = read_rows(read_text(arguments.file, megabytes=MAX_MEGABYTES), default_pc()[0], arguments.file)
    fetch_missing({"guard": Settings("guard", ())})
    judge = Judge(Planner())
    for row in rows:
        held, reason = overall(judge.reply(row.reply, row.situation))
        if getattr(arguments, "json", False):
            print(json.dumps({"held": held, "reason": reason}))
        else:
            print(f"line {row.line}: {'held' if held else 'passed'}: {reason}")
    return 0
