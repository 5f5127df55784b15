"""`jacky guard check`: the guard's verdict on each row of a file, with no graph."""

import argparse
import json
import sys
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_cortex.guard.judge import judge_reply, overall
from jacky_cortex.guard.rows import read_rows
from jacky_memory.catalog import TOOLS as MEMORY_TOOLS
from jacky_tools.catalog import TOOLS as PC_TOOLS

MAX_BYTES = 64_000_000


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
    check.add_argument("--wait", type=float, metavar="SECONDS", help="has no effect: no graph is needed")


def run(arguments: argparse.Namespace) -> int:
    rows = read_rows(_text(arguments.file), (*PC_TOOLS, *MEMORY_TOOLS), arguments.file)
    for row in rows:
        held, reason = overall(judge_reply(row.reply, row.situation))
        if getattr(arguments, "json", False):
            print(json.dumps({"held": held, "reason": reason}))
        else:
            print(f"line {row.line}: {'held' if held else 'passed'}: {reason}")
    return 0


def _text(name: str) -> str:
    try:
        with sys.stdin.buffer if name == "-" else Path(name).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            raise JackyError(f"{name} is larger than {MAX_BYTES // 1_000_000} MB. Split it.")
        return data.decode("utf-8-sig")
    except OSError as error:
        raise JackyError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise JackyError(f"{name} is not UTF-8 text. Save it as UTF-8.") from None
