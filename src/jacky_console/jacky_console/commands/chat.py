"""`jacky`: the terminal chat, on the running graph or on one of its own."""

import argparse
import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from jacky_msgs.msg import Speech, Transcript, Turn, Verdict
from prompt_toolkit import PromptSession
from prompt_toolkit.patch_stdout import patch_stdout

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.graph import asking
from jacky_console.graph.asking import Asker
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.launcher import graph_processes, launch_file, starting
from jacky_console.launcher.launch_file import NodeSpec
from jacky_console.launcher.supervisor import Supervisor
from jacky_console.page import link
from jacky_console.terminal import utterance
from jacky_console.terminal.view import ChatView


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("words", nargs="*", metavar="name:=value", help="launch arguments for the graph that it starts")
    parser.add_argument("--silent", action="store_true", help="keep replies to typed messages off the loudspeaker")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    given = launch_file.given_arguments(arguments.words)
    arguments.namespace = given.setdefault("namespace", arguments.namespace)
    nodes = launch_file.read(launch_file.find("companion"), given)
    view = ChatView()
    starting.end_on_signals()
    with Client(arguments) as client, contextlib.ExitStack() as own:
        present = starting.running_nodes(client, ["cortex"])
        if "cortex" not in present:
            own.enter_context(graph_processes.mark_launcher(client.namespace))
            own.enter_context(_graph([node for node in nodes if node.name not in present], view))
        elif extra := [f"{name}:=" for name in given if name != "namespace"]:
            raise JackyError(
                f"A graph is already running in {client.namespace}, so {extra[0]} cannot apply. "
                "Stop it, or use `jacky settings`."
            )
        if not arguments.json:
            _follow(client, view)
        asker = Asker(client, silent=arguments.silent)
        troubles = client.node.create_timer(0.5, lambda: _show_troubles(client, view))
        own.callback(troubles.cancel)
        client.wait_for_graph("cortex", "guard")
        _show_troubles(client, view)
        if link.NODE in client.health():
            with contextlib.suppress(JackyError):  # a page that is down says why itself
                print(link.announcement(link.owner_link(client), sys.stderr), file=sys.stderr)
        if sys.stdin.isatty() and not arguments.json:
            with contextlib.suppress(SystemExit):  # `jacky stop`, which is as good a way to leave as Ctrl-D
                _talk(asker, view)
            return 0
        answered = [_answer_piped(asker, view, line, as_json=arguments.json) for line in utterance.piped_lines()]
        return 0 if all(answered) else 1


@contextlib.contextmanager
def _graph(nodes: Sequence[NodeSpec], view: ChatView) -> Iterator[None]:
    starting.fetch_missing(nodes)
    file = paths.home() / "graph.log"
    try:
        paths.write_private(file, "")
    except OSError as error:
        raise JackyError(f"{file} cannot be written: {error.strerror}. Set JACKY_HOME to another folder.") from None
    print(f"Starting Jacky. Its log is {file}.", file=sys.stderr)
    print(starting.reach(), file=sys.stderr)

    def log(line: str) -> None:
        with contextlib.suppress(OSError), file.open("a", encoding="utf-8") as stream:
            print(line, file=stream)

    with Supervisor(nodes, output=log, notice=view.notice), graph_processes.mark_nodes(nodes):
        yield


def _follow(client: Client, view: ChatView) -> None:
    """Show the owner's conversation as it happens, whoever began the turn."""

    def heard(transcript: Transcript) -> None:
        if transcript.kind == Transcript.FINAL and transcript.text:
            view.user(transcript.text, spoken=True)

    client.follow(Transcript, "transcript", _owners_only(heard))
    client.follow(Speech, "speech", _owners_only(view.sentence))
    client.follow(Verdict, "verdicts", _owners_only(view.verdict))
    client.follow(Turn, "turns", _owners_only(view.finish))


def _owners_only(show: Callable[[Any], None]) -> Callable[[Any], None]:
    return lambda news: show(news) if news.workspace in ("", paths.OWNER) else None


def _show_troubles(client: Client, view: ChatView) -> None:
    for health in client.health().values():
        for line in health.troubles.values():
            view.trouble(line)


def _talk(asker: Asker, view: ChatView) -> None:
    print("Jacky is ready. Ctrl-C interrupts a reply; Ctrl-D leaves.", file=sys.stderr)
    session: PromptSession[str] = PromptSession("You: ")
    while True:
        try:
            with patch_stdout(raw=True):  # a timer that rings is printed above what is being typed
                line = session.prompt()
        except (EOFError, KeyboardInterrupt):
            return
        try:
            if line.strip():
                view.finish(asker.ask(line, view.calls), wait=True)
        except JackyError as error:
            view.notice(str(error))
        except KeyboardInterrupt:
            pass


def _answer_piped(asker: Asker, view: ChatView, line: str, *, as_json: bool) -> bool:
    """False if a line that had words got no answer."""
    try:
        if as_json:
            emit(asking.record(turn := asker.ask(line)))
        else:
            view.user(utterance.checked(line))
            view.finish(turn := asker.ask(line, view.calls), wait=True)
    except JackyError as error:
        view.notice(str(error))
        if as_json:  # a row for every line, so that a script can pair them
            emit(asking.record(Turn(error_code=Turn.BAD_REQUEST, error_msg=str(error))))
        return not line.strip()
    return not turn.error_code
