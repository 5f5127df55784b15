"""`jacky pair`: the robot shows a code, and the other machine takes it. Running link nodes follow by themselves."""

import argparse
import asyncio
import sys
from functools import partial

from jacky_common.errors import JackyError
from jacky_common.link import introduction, pairing
from jacky_common.link.pairing import Side
from jacky_common.link.ports import Ports
from jacky_console.graph import addresses
from jacky_console.graph.client import add_options, emit


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_mutually_exclusive_group()
    # The code is no argument, since every user of a machine can read the arguments of its processes.
    verbs.add_argument(
        "--enter", action="store_true", help="on the other machine: ask for the code that the robot shows"
    )
    verbs.add_argument("--forget", action="store_true", help="end this machine's pairing")
    parser.add_argument(
        "--address", default="", metavar="HOST", help="with --enter: the robot, if multicast is dropped"
    )
    add_options(parser, wait=None)


def run(arguments: argparse.Namespace) -> int:
    namespace, ports = addresses.namespace(arguments.namespace), Ports(addresses.domain())

    def tell(line: str, **record: object) -> None:
        emit(record) if arguments.json else print(line, flush=True)

    if arguments.address and not arguments.enter:
        raise JackyError("--address goes with --enter, on the machine that is not the robot.")
    if arguments.forget:
        was_paired = pairing.forget(namespace)
        tell("Unpaired." if was_paired else f"This machine was not paired in {namespace}.", forgotten=was_paired)
    elif arguments.enter:
        paired, address = asyncio.run(introduction.accept(_entered_code(), ports, arguments.address))
        pairing.save(Side.COMPANION, namespace, paired)
        tell(f"Paired with the robot at {address}.", paired=address)
    else:
        code = introduction.new_code()
        tell(f"On the other machine, run `jacky pair --enter` and type this code: {code}", code=code)
        address = asyncio.run(introduction.offer(code, ports, partial(pairing.save, Side.ROBOT, namespace), _missed))
        tell(f"Paired with the machine at {address}.", paired=address)
    return 0


def _entered_code() -> str:
    if sys.stdin.isatty():
        print("The code that `jacky pair` shows on the robot: ", end="", file=sys.stderr, flush=True)
    return sys.stdin.buffer.readline(100).decode(errors="replace")


def _missed(address: str) -> None:
    print(f"jacky: A try from {address} did not have this code.", file=sys.stderr)
