"""`jacky flag`: write a turn to a failure bag, and say what should have happened."""

import argparse
import sys
from pathlib import Path
from typing import Any

from jacky_msgs.srv import Flag, RecentTurns

from jacky_common.errors import JackyError
from jacky_common.text import scrubbed
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.terminal.view import printable
from jacky_sim.recording.bag_lessons import ANSWER_SECONDS


def configure(parser: argparse.ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--list", action="store_true", help="show the turns that can be flagged, and flag none")
    which.add_argument(
        "--turn", default="", help="its number in --list, its id, or some of its words (default: the last)"
    )
    which.add_argument("--bag", type=Path, help="a bag that is there already, for --meant")
    parser.add_argument("--note", default="", metavar="TEXT", help="what went wrong")
    parser.add_argument("--meant", default="", metavar="TEXT", help="what should have happened, as a plain request")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    # A terminal can hand over bytes that are not text.
    note, meant = (scrubbed(text) for text in (arguments.note, arguments.meant))
    with Client(arguments) as client:
        if arguments.list:
            _show(client.call(RecentTurns, "recorder/recent", RecentTurns.Request()), as_json=arguments.json)
            return 0
        turn_id = _turn_id(client, arguments.turn) if arguments.turn else ""
        request = Flag.Request(note=note, meant=meant, turn_id=turn_id, bag=arguments.bag.name if arguments.bag else "")
        answer = client.call(Flag, "recorder/flag", request, ANSWER_SECONDS)
    if answer.error_code:
        raise JackyError(answer.error_msg)
    if arguments.json:
        emit({"path": answer.path} | ({"lesson": answer.lesson} if meant else {}))
    else:
        print(answer.path)
        print(printable(answer.lesson), file=sys.stderr, end="\n" * bool(answer.lesson))
    return 0


def _show(recent: Any, *, as_json: bool) -> None:
    for place, (turn, bag) in enumerate(zip(recent.turns, recent.bags, strict=True)):
        number = len(recent.turns) - place
        if as_json:
            emit({"number": number, "turn_id": turn.turn_id, "request": turn.request, "said": turn.said, "bag": bag})
        else:
            print(printable(f"{number:>2}  {turn.request[:70]}  ->  {turn.said[:70]}{'  (flagged)' * bool(bag)}"))


def _turn_id(client: Client, given: str) -> str:
    turns = client.call(RecentTurns, "recorder/recent", RecentTurns.Request()).turns
    for number, turn in enumerate(reversed(turns), 1):
        if given in (str(number), turn.turn_id) or (
            not given.isdecimal() and given.casefold() in turn.request.casefold()
        ):
            return str(turn.turn_id)
    raise JackyError(
        f"The recorder holds no turn {given[:60]!r}. `jacky flag --list` shows the {len(turns)} that it has."
    )
