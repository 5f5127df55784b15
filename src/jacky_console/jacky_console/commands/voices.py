"""`jacky voices`: the profiles by which Jacky tells who is speaking."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
from jacky_msgs.srv import Voices
from rich.prompt import Confirm
from rich.text import Text

from jacky_common.errors import JackyError
from jacky_common.text import is_text
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.graph.wav_turn import read_recording
from jacky_console.terminal.view import printable
from jacky_voice import pcm

WHAT_IS_KEPT = (
    "Jacky keeps 256 numbers that describe the voice of {name}, and no sound, on this machine alone. "
    "`jacky voices erase` deletes them. Does {name} agree?"
)
INVITATION = (
    "From where you usually speak to Jacky, talk for about 15 seconds in your everyday voice, and then pause. "
    "Tell it what you have done today, or read this aloud twice."
)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("verb", nargs="?", choices=("list", "add", "erase"), default="list")
    parser.add_argument("name", nargs="?", default="", help="of the person")
    parser.add_argument("files", nargs="*", type=Path, help="add: recordings of them, in place of the microphone")
    parser.add_argument("--owner", action="store_true", help="add: this is Jacky's owner")
    parser.add_argument("--agreed", action="store_true", help="add: they have agreed, so do not ask")
    parser.add_argument("--all", action="store_true", help="erase: every profile")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    verb, name = arguments.verb, arguments.name
    if bool(name) != (verb == "add" or (verb == "erase" and not arguments.all)) or not is_text(name):
        raise JackyError("Give one name for `add`, a name or --all for `erase`, and none for `list`.")
    if arguments.files and verb != "add":
        raise JackyError("Put a name of several words in quotes.")
    request = _enrolment(arguments) if verb == "add" else Voices.Request(verb=verb, name=name)
    with Client(arguments) as graph:
        graph.wait_for("listener")
        before = _call(graph, Voices.Request(verb="list")) if verb == "erase" and name else []
        if verb == "add" and not arguments.files:
            print(INVITATION, file=sys.stderr)
        profiles = _call(graph, request)
    for profile in profiles:
        whose = f"a guest, with the workspace {profile['workspace']}" if profile["workspace"] else "the owner"
        emit(profile) if arguments.json else print(f"{printable(profile['name'])}: {whose}, since {profile['made']}")
    if not any(profile["owner"] for profile in profiles):
        print("The owner has no profile, so every voice is taken for the owner's.", file=sys.stderr)
    for workspace in (profile["workspace"] for profile in before if profile not in profiles and profile["workspace"]):
        print(f"`jacky memory forget --all --workspace {workspace}` erases what they told Jacky.", file=sys.stderr)
    return 0


def _enrolment(arguments: argparse.Namespace) -> Voices.Request:
    sound = np.concatenate([pcm.silence(0), *map(read_recording, arguments.files)])
    if not (arguments.agreed or sys.stdin.isatty()):
        raise JackyError("A profile needs the person's consent. With no terminal to ask at, add --agreed.")
    agreed = arguments.agreed or Confirm.ask(Text(WHAT_IS_KEPT.format(name=printable(arguments.name))))
    if not agreed:
        raise JackyError("No profile was made.")
    samples = pcm.to_wire(sound[: pcm.LONGEST_TURN * pcm.MIC_RATE])
    return Voices.Request(verb="add", name=arguments.name, owner=arguments.owner, agreed=True, samples=samples)


def _call(graph: Client, request: Voices.Request) -> list[dict[str, Any]]:
    response = graph.call(Voices, "voices", request, seconds=2 * pcm.LONGEST_TURN)
    if response.error_code:
        raise JackyError(printable(response.error_msg))
    return list(json.loads(response.result))
