"""`jacky settings`: shows and changes settings, through the nodes that own them."""

import argparse
import difflib
import json
import textwrap
from dataclasses import asdict, replace

from jacky_common.errors import JackyError
from jacky_console.graph import parameters, shared_settings
from jacky_console.graph.client import Client, add_options, emit
from jacky_console.graph.parameters import LiveSetting


def configure(parser: argparse.ArgumentParser) -> None:
    parser.usage = "%(prog)s [options] [list | [get] NAME | [set] NAME VALUE]"
    parser.add_argument(
        "words", nargs="*", metavar="NAME VALUE", help="a bare name means every node that has it; NODE.NAME means one"
    )
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    words = list(arguments.words)
    form = words.pop(0) if words[:1] in (["list"], ["get"], ["set"]) else ""
    if len(words) not in {"": (0, 1, 2), "list": (0,), "get": (1,), "set": (2,)}[form]:
        raise JackyError("Write `jacky settings`, `jacky settings NAME` or `jacky settings NAME VALUE`.")
    with Client(arguments) as client:
        client.wait_for_graph()
        settings = parameters.of_graph(client)
        if words:
            settings = _named(settings, words[0])
        if len(words) == 2:
            settings = [replace(setting, value=setting.read(words[1])) for setting in settings]
            for setting in settings:
                client.set_setting(setting.node, setting.name, setting.value)
            for setting in settings if words[0] == settings[0].name else ():
                shared_settings.pass_on(setting, reached=[each.node for each in settings])
    for setting in settings:
        if arguments.json:
            emit(asdict(setting))
        else:
            _show(setting)
    return 0


def _named(settings: list[LiveSetting], name: str) -> list[LiveSetting]:
    if found := [s for s in settings if name in (s.name, f"{s.node}.{s.name}")]:
        return found
    near = difflib.get_close_matches(name[:100].rpartition(".")[2], {s.name for s in settings}, n=1)
    hint = f"Did you mean {near[0]}?" if near else "`jacky settings` lists them."
    raise JackyError(f"No running node has a setting {name[:60]!r}. {hint}")


def _show(setting: LiveSetting) -> None:
    print(f"{setting.node}.{setting.name} = {json.dumps(setting.value, ensure_ascii=False)}")
    default = "" if setting.default is None else f"default {json.dumps(setting.default, ensure_ascii=False)}"
    constraints = "; ".join(filter(None, (setting.allowed, default)))
    about = setting.description + (f" ({constraints})" if constraints else "")
    print(textwrap.fill(about, 100, initial_indent="    ", subsequent_indent="    "))
