"""`jacky memory`: turn long-term memory on, look inside, and change or erase it."""

import argparse
from collections.abc import Callable
from pathlib import Path

from jacky_console.commands.memory_verbs import changing, files, robots, running, viewing
from jacky_console.commands.memory_verbs.session import Session
from jacky_console.graph import client


def configure(parser: argparse.ArgumentParser) -> None:
    choices = parser.add_subparsers(dest="verb", required=True, metavar="VERB")

    def verb(name: str, perform: Callable[[Session], None], purpose: str) -> argparse.ArgumentParser:
        own = choices.add_parser(name, help=purpose, description=purpose)
        own.set_defaults(perform=perform)
        own.add_argument("--workspace", default="", help="whose memory (default: the owner's, `home`)")
        client.add_options(own)
        return own

    verb("enable", running.enable, "turn long-term memory on")
    verb("disable", running.disable, "turn it off; what is stored stays")
    verb("status", running.status, "say whether it is on, and how much it holds")
    verb("list", viewing.list_facts, "list every current fact")
    show = verb("show", viewing.show, "show an entry with its evidence, links and revisions")
    show.add_argument("name", nargs="?", default="user", help="a person or thing (default: the user)")

    recall = verb("recall", viewing.recall, "search it")
    recall.add_argument("query", nargs="+", metavar="QUERY", help="`-` reads a query a line from standard input")
    recall.add_argument("-k", type=_count, default=10, metavar="N", help="the most hits (default: %(default)s)")
    recall.add_argument("--kind", choices=("turn", "fact", "entry"), default="", help="only hits of this kind")

    remember = verb("remember", changing.remember, "keep a fact")
    remember.add_argument("text", nargs="+", metavar="TEXT")
    remember.add_argument("--category", default="")

    edit = verb("edit", changing.edit, "edit the fact list or an entry as text; a deleted line is forgotten")
    edit.add_argument("file", nargs="?", help="the new list, or `-` for standard input (default: open $EDITOR)")
    edit.add_argument("--entry", default="user", metavar="NAME", help="edit this entry's facts instead")
    edit.add_argument("--summary", help="set the entry's summary; empty to have it made from the facts")
    edit.add_argument("--triggers", nargs="*", metavar="WORDS", help="set the other words that call the entry up")
    edit.add_argument("--yes", action="store_true", help="do not ask before facts are erased")

    restore = verb("restore", changing.restore, "bring back a revision of an entry")
    restore.add_argument("name")
    restore.add_argument("revision", type=int)

    verb("extract", running.extract, "extract facts from all waiting turns now")

    forget = verb("forget", changing.forget, "erase a fact, an entry or everything, for good")
    forget.add_argument("what", nargs="*", metavar="WHAT", help="an id, a name, or words that single out a fact")
    forget.add_argument("--all", action="store_true", help="everything in the workspace; settings and tokens stay")
    forget.add_argument("--yes", action="store_true", help="do not ask")

    load = verb("import", files.import_file, "add turns (.jsonl), an export (.json) or a fact list (.txt, .md, .csv)")
    load.add_argument("file", help="`-` reads turns from standard input")
    save = verb(
        "export", files.export, "write everything (.json), the turns (.jsonl), the wiki (.md) or the list (.txt)"
    )
    save.add_argument("path", type=Path, help="a folder gets knowledge.json, memory.json and knowledge.md")
    save.add_argument("--overwrite", action="store_true", help="replace a file that exists")

    tokens = verb("tokens", robots.tokens, "list, add or revoke robots' tokens")
    tokens.add_argument("action", nargs="?", choices=("list", "add", "revoke"), default="list")
    tokens.add_argument("robot", nargs="?", default="", help="its name, and its workspace unless --workspace is given")
    tokens.add_argument("--read-only", action="store_true", help="the robot may only recall")


def run(arguments: argparse.Namespace) -> int:
    with client.Client(arguments) as graph:
        graph.wait_for("memory")
        arguments.perform(Session(graph, arguments))
    return 0


def _count(given: str) -> int:
    if not given.isdecimal() or not 1 <= int(given[:9]) <= 1000:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1 to 1000, not {given[:40]!r}")
    return int(given)
