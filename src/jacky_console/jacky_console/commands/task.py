"""`jacky task`: draft an editable task from a failure bag."""

import argparse
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_sim.recording.drafting import as_draft, task_from_bag


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("bag", nargs="?", type=Path, metavar="BAG", help="a bag's folder (default: the newest bag)")
    parser.add_argument("--out", type=Path, metavar="FILE.yaml", help="a new file to write (default: standard output)")


def run(arguments: argparse.Namespace) -> int:
    bag = arguments.bag or max(paths.bags_dir(paths.OWNER).glob("[!.]*"), default=None)
    if bag is None:
        raise JackyError("There is no bag yet. `jacky flag` writes one of the last turn.")
    draft = as_draft(task_from_bag(bag))
    if arguments.out is None:
        print(draft, end="")
        return 0
    if arguments.out.exists():
        raise JackyError(f"{arguments.out} exists already, and may hold your edits. Choose another name.")
    try:
        paths.write_private(arguments.out, draft)
    except OSError as error:
        raise JackyError(f"{arguments.out} cannot be written: {error.strerror}.") from None
    print(arguments.out)
    return 0
