"""`jacky ask`: one turn on the running graph."""

import argparse
import sys
from pathlib import Path

from jacky_msgs.msg import Turn

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.graph import asking
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.terminal import utterance
from jacky_console.terminal.view import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("text", nargs="*", metavar="TEXT", help="what to say; - reads it from standard input")
    parser.add_argument("--wav", type=Path, metavar="IN", help="say it with this recording, through the listener")
    parser.add_argument("--out", type=Path, metavar="OUT.wav", help="with --wav: write the spoken reply to this file")
    parser.add_argument("--silent", action="store_true", help="keep the reply to TEXT off the loudspeaker")
    parser.add_argument("--workspace", default="", help="whose conversation TEXT belongs to (default: the owner's)")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    turn = _spoken(arguments) if arguments.wav else _typed(arguments)
    if arguments.json:
        emit(asking.record(turn))
    else:
        if arguments.wav:
            print(f"Heard: {printable(turn.request)}", file=sys.stderr)
        if turn.said:
            print(printable(turn.said))
    if turn.error_code:
        raise JackyError(turn.error_msg)
    return 0


def _typed(arguments: argparse.Namespace) -> Turn:
    if arguments.out:
        raise JackyError("--out needs --wav.")
    text = utterance.checked(utterance.piped_text() if arguments.text == ["-"] else " ".join(arguments.text))
    workspace = paths.workspace_name(arguments.workspace)
    with Client(arguments) as client:
        return asking.Asker(client, workspace=workspace, silent=arguments.silent).ask(text)


def _spoken(arguments: argparse.Namespace) -> Turn:
    from jacky_console.graph.wav_turn import ask_by_voice  # noqa: PLC0415  (a typed turn needs no audio library)

    if arguments.text or arguments.silent or arguments.workspace:
        raise JackyError("--wav goes with neither TEXT, --silent nor --workspace.")
    if not arguments.wav.exists():
        raise JackyError(f"There is no file {arguments.wav}.")
    with Client(arguments) as client:
        client.wait_for("cortex", "guard")
        return ask_by_voice(client, arguments.wav, arguments.out)
