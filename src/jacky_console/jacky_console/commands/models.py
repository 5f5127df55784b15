"""`jacky models`: the table of models, and their files on this machine."""

import argparse
import json
import sys
from dataclasses import asdict

from rich.console import Console
from rich.filesize import decimal
from rich.table import Table

from jacky_common import models, paths
from jacky_common.errors import JackyError
from jacky_common.models import Model
from jacky_console import fetching, needs


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("action", nargs="?", default="list", choices=("list", "fetch", "verify", "remove"))
    parser.add_argument("names", nargs="*", metavar="NAME", help="a name from the list, or owner/repository/file")
    parser.add_argument("--json", action="store_true", help="print JSON Lines only")


def run(arguments: argparse.Namespace) -> int:
    chosen = [models.lookup(name) for name in arguments.names]
    if arguments.action == "list":
        _list(chosen or list(models.table().values()), as_json=arguments.json)
        return 0
    status = 0
    for model in chosen:
        try:
            print(f"{model.name}: {_act(arguments.action, model)}")
        except JackyError as error:
            print(f"jacky: {error}", file=sys.stderr)
            status = 1
    return status


def _act(action: str, model: Model) -> str:
    if action == "fetch":
        return "fetched" if fetching.fetch(model, needs.conversions()) else "whole"
    if action == "remove":
        return "removed" if fetching.remove(model) else "not here"
    fetching.verify(model)
    return "whole"


def _list(rows: list[Model], *, as_json: bool) -> None:
    table = Table("Name", "Purpose", "Licence", "Download", "State", box=None, caption=str(paths.models_dir()))
    for model in rows:
        if as_json:
            print(json.dumps(asdict(model)))
        table.add_row(model.name, model.purpose, model.licence, decimal(sum(s.size for s in model.sources)))
    if not as_json:
        Console(markup=False).print(table)
