"""`jacky tools`: connects MCP servers, Home Assistant and robots, and says which of their tools Jacky may use."""

import argparse
import getpass
import json
import sys
from pathlib import Path
from typing import Any

from jacky_msgs.srv import Connect
from pydantic import ValidationError

from jacky_common.errors import JackyError
from jacky_common.files.user_files import read_text
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.terminal.view import printable
from jacky_tools.connections import importing
from jacky_tools.connections.records import Connection, House, fault_of
from jacky_tools.connections.switchboard import CONNECT_SECONDS

_KINDS = {"mcp": "MCP server", "house": "Home Assistant", "robot": "robot"}
_BRIEF = 90  # characters of a description


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = ("list", "add", "allow", "deny", "remove")
    parser.add_argument("verb", nargs="?", choices=verbs, default="list")
    words = "for add, a file, or a name and after `--` a server's command; otherwise connections or tools"
    parser.add_argument("words", nargs="*", metavar="NAME", help=words)
    parser.add_argument("--url", help="add: the address of an MCP server that speaks streamable HTTP")
    parser.add_argument("--token", action="store_true", help="add: ask for that server's bearer token")
    parser.add_argument("--home-assistant", metavar="URL", help="add: its address; the token is asked for")
    parser.add_argument("--unasked", action="store_true", help="allow: make these tools' changes with no question")
    fixed = "allow: a value that these tools always get, such as a folder"
    parser.add_argument("--with", dest="fixed", action="append", default=[], metavar="NAME=VALUE", help=fixed)
    parser.add_argument("--full", action="store_true", help="print whole descriptions")
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    request = Connect.Request(verb=arguments.verb, arguments=json.dumps(_request(arguments)))
    with Client(arguments) as graph:
        graph.wait_for("tools")
        response = graph.call(Connect, "tools/connect", request, seconds=2 * CONNECT_SECONDS)
    if response.error_code:
        raise JackyError(printable(response.error_msg))
    connections = json.loads(response.result)
    for each in connections:
        if "refused" in each:
            print(f"jacky: {printable(each['name'])} was not added. {printable(each['refused'])}", file=sys.stderr)
        else:
            emit(each) if arguments.json else _show(each, full=arguments.full)
    if not (connections or arguments.json):
        print("Removed." if arguments.verb == "remove" else "Nothing is connected. See `jacky tools --help`.")
    return int(any("refused" in each for each in connections))


def _request(arguments: argparse.Namespace) -> dict[str, Any]:
    if arguments.verb == "add":
        try:
            added = importing.named(_connections(arguments))
        except ValidationError as error:
            raise JackyError(fault_of(error)) from None
        return {"connections": {name: each.model_dump(mode="json") for name, each in added.items()}}
    if (arguments.verb == "list") == bool(arguments.words):
        raise JackyError("Name a connection or a tool for `allow`, `deny` and `remove`, and none for `list`.")
    if not all("=" in pair for pair in arguments.fixed):
        raise JackyError("Write --with NAME=VALUE.")
    fixed = dict(pair.split("=", 1) for pair in arguments.fixed)
    return {"names": arguments.words, "unasked": arguments.unasked, "fixed": fixed}


def _connections(arguments: argparse.Namespace) -> dict[str, Connection]:
    name, *command = arguments.words or [""]
    if arguments.home_assistant:
        house = House(url=arguments.home_assistant, token=_token("A long-lived access token of Home Assistant: "))
        return {name or "house": Connection(to=house, trusted=True)}
    if not name:
        raise JackyError("Give a file, a name with a command or --url, or --home-assistant URL.")
    if not (command or arguments.url):
        return importing.read_connections(read_text(name, megabytes=1), Path(name))
    headers = {"Authorization": f"Bearer {_token('Its token: ')}"} if arguments.token else {}
    given = {"command": "".join(command[:1]), "args": command[1:], "url": arguments.url, "headers": headers}
    return {name: importing.server(given, Path.cwd())}


def _token(prompt: str) -> str:
    """Never an argument, which every user of the machine could read."""
    return (getpass.getpass(prompt) if sys.stdin.isatty() else read_text("-", megabytes=1)).strip()


def _show(connection: dict[str, Any], *, full: bool) -> None:
    name, tools = printable(connection["name"]), connection["tools"]
    print(f"{name} ({_KINDS[connection['kind']]})")
    if host := connection["other_host"]:
        print(f"  It is off this machine: what you ask of it goes to {printable(host)}.")
    if trouble := connection["trouble"]:
        print(f"  It cannot be reached now. {printable(trouble)}")
    width = max((len(tool["name"]) for tool in tools), default=0)
    for tool in tools:
        about = (
            tool["description"]
            if full or len(tool["description"]) <= _BRIEF
            else f"{tool['description'][: _BRIEF - 3]}..."
        )
        print(printable(f"  {tool['name']:{width}}  {tool['state']:10}  {about}"))
    if any(tool["state"] in ("off", "changed") for tool in tools):
        print(f"  `jacky tools allow {name}` allows them all, and `jacky tools allow TOOL` one.")
