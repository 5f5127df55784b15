"""Skeletons from a CSV file of the Kinect SDK: the time in 100 ns, then 25 times X, Y, Z and the tracking state."""

import csv
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from jacky_common.errors import JackyError
from jacky_perception.bodies.skeleton import Body, Joint, State
from jacky_perception.camera.frames import Array
from jacky_perception.sources.protocol import Moment

COLUMNS = 1 + 4 * len(Joint)
FURTHEST = 100  # metres
HEADING_LINES, HEADING_NUMBERS = 20, 2
"""Titles and column names may come before the first frame: so many lines, each with no more numbers than this."""
LONGEST_LINE = 20_000  # characters; a frame takes about 1,000


def moments(file: Path) -> Iterator[Moment]:
    if file.exists() and not file.is_file():  # it is read again at each repeat
        raise JackyError(f"{file} is not a plain file.")
    begun = False
    try:
        with file.open(encoding="utf-8-sig", newline="") as text:  # a long clip is never read whole
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE + 1), ""), 1):
                if len(line) > LONGEST_LINE:
                    raise JackyError(f"{file}, line {number} has more than {LONGEST_LINE:,} characters.")
                cells = _cells(line)
                begun = begun or number > HEADING_LINES or sum(map(_is_number, cells)) > HEADING_NUMBERS
                if cells and begun:
                    numbers = _numbers(cells, f"{file}, line {number}")
                    yield Moment(numbers[0] / 1e7, partial(_bodies, numbers[1:].reshape(-1, 4)))
    except OSError as error:
        raise JackyError(f"{file} cannot be read: {error.strerror}.") from None
    except (UnicodeDecodeError, csv.Error):
        raise JackyError(f"{file} is not CSV in UTF-8. Save it as that.") from None


def _cells(line: str) -> list[str]:
    """A spreadsheet may have saved it with tabs, or with semicolons and decimal commas."""
    delimiter = next((mark for mark in ";\t" if mark in line.strip()), ",")
    row = next(csv.reader([line.replace(",", ".") if delimiter == ";" else line], delimiter=delimiter))
    return [cell for cell in row if cell.strip()]


def _is_number(cell: str) -> bool:
    return cell.strip().lstrip("-")[:1].isdigit()


def _numbers(cells: list[str], place: str) -> Array:
    if len(cells) != COLUMNS:
        raise JackyError(f"{place} has {len(cells)} values, not {COLUMNS}: the time, then 25 x (X, Y, Z, state).")
    try:
        numbers = np.array(cells, float)
    except ValueError as error:
        raise JackyError(
            f"{place}: {str(error)[:80]}. A frame holds numbers only, and no header may follow the first."
        ) from None
    joints = numbers[1:].reshape(-1, 4)
    if not np.isfinite(numbers).all() or abs(joints).max() > FURTHEST or not np.isin(joints[:, 3], list(State)).all():
        raise JackyError(f"{place}: positions must be in metres, and each state 0, 1 or 2.")
    return numbers


def _bodies(joints: Array) -> list[Body]:
    """The SDK has X to the sensor's left, Y up and Z forward."""
    return [Body(joints[:, [2, 0, 1]], joints[:, 3].astype(np.uint8))] if joints[:, 3].any() else []
