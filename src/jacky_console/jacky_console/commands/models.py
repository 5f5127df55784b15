"""`jacky models`: the table of models, and their files on this machine."""

import argparse
import json
import sys
from dataclasses import asdict

from rich.filesize import decimal

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.models import Model
from jacky_console import declarations
from jacky_console.launcher import launch_file
from jacky_console.model_files import fetching
from jacky_console.model_files.model_guide import Machine, guide


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="list", choices=("list", "fetch", "verify", "remove"))
    parser.add_argument(
        "words",
        nargs="*",
        metavar="NAME | name:=value",
        help="names from the list or owner/repository/file; launch arguments stand for the models that they need",
    )
    parser.add_argument("--json", action="store_true", help="print JSON Lines only")


def run(arguments: argparse.Namespace) -> int:
    chosen = [models.lookup(name) for name in _names(arguments.action, arguments.words)]
    if arguments.action == "list" and not arguments.json:
        print(f"Models in {paths.models_dir()}")
    status, machine = 0, Machine.here()
    for model in chosen:
        try:
            state = _act(arguments.action, model)
        except JackyError as error:
            print(f"jacky: {error}", file=sys.stderr)
            status = 1
            continue
        if arguments.json:
            print(json.dumps({**asdict(model), "state": state, "fits": machine.fit(model)}))
        else:
            print(_entry(model, state) if arguments.action == "list" else f"{model.name}: {state}")
    if arguments.action == "list" and not (arguments.json or arguments.words):
        print("", *guide(machine), sep="\n")
    return status


def _names(action: str, words: list[str]) -> list[str]:
    names = [word for word in words if ":=" not in word]
    given = launch_file.given_arguments([word for word in words if ":=" in word])
    if action == "remove" and (given or not names):
        raise JackyError("Name each model to remove.")
    if given or (action == "fetch" and not names):
        return [
            *names,
            *declarations.models(declarations.choose(launch_file.read(launch_file.find("companion"), given))),
        ]
    if names:
        return names
    known = dict.fromkeys([*models.table(), *fetching.fetched()])
    return [name for name in known if action == "list" or models.folder(name).exists()]


def _act(action: str, model: Model) -> str:
    match action:
        case "fetch":
            return "fetched" if fetching.fetch(model, declarations.conversions()) else "whole"
        case "remove":
            return "removed" if fetching.remove(model) else "absent"
        case "verify":
            fetching.verify(model)
            return "whole"
    try:
        models.locate(model.name)
    except JackyError:
        return "corrupt" if models.folder(model.name).exists() else "absent"
    return "present"


def _entry(model: Model, state: str) -> str:
    sizes = [source.size for source in model.sources]
    size = f"{decimal(sum(sizes))} to download" if all(sizes) else "size as the hub gives it"
    origins = ", ".join(dict.fromkeys(source.repository or source.wheel for source in model.sources))
    untried = "" if model.tested else " Not run by Jacky's makers."
    lines = [f"{model.purpose.rstrip('.')}.{untried}", f"{origins}; {size}; licence: {model.licence}"]
    return "\n    ".join([f"{model.name} [{state}]", *lines])
