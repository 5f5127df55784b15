"""Colour and depth from a folder of image files."""

import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path

import cv2

from jacky_common.errors import JackyError
from jacky_perception.camera.frames import Array, Frame
from jacky_perception.camera.pictures import decoded, frame_of
from jacky_perception.sources.protocol import FRAME_SECONDS, Moment

SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".tif", ".tiff", ".pgm", ".ppm")
MAX_BYTES = 200_000_000
FEWEST_FOR_A_FILM = 30
"""Fewer pictures than this are stills, and each is shown for a second."""


def moments(folder: Path) -> Iterator[Moment]:
    pairs = _pairs(folder)
    repeats = 1 if len(pairs) >= FEWEST_FOR_A_FILM else round(1 / FRAME_SECONDS)
    for number in range(len(pairs) * repeats):
        yield Moment(number * FRAME_SECONDS, partial(_frame, *pairs[number // repeats]))


def _pairs(folder: Path) -> list[tuple[Path, Path | None]]:
    """A file is depth if its name or its subfolder says so. The nth of each kind go together."""
    names = (file.relative_to(folder) for pattern in ("*", "*/*") for file in folder.glob(pattern))
    files = sorted((n for n in names if n.suffix.lower() in SUFFIXES and "/." not in f"/{n}"), key=_by_number)
    depths = [folder / file for file in files if "depth" in str(file).lower()]
    colours = [folder / file for file in files if "depth" not in str(file).lower()]
    if not colours:
        raise JackyError(f"{folder} holds no colour pictures ({', '.join(SUFFIXES)}), and is no bag.")
    if depths and len(depths) != len(colours):
        raise JackyError(f"{folder} has {len(colours)} colour pictures but {len(depths)} of depth. Give one for each.")
    return [(colour, depths[at] if depths else None) for at, colour in enumerate(colours)]


def _by_number(file: Path) -> str:
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), str(file))


@lru_cache(maxsize=1)
def _frame(colour: Path, depth: Path | None) -> Frame:
    pictures = _picture(colour, cv2.IMREAD_COLOR), _picture(depth, cv2.IMREAD_UNCHANGED) if depth else None
    try:
        return frame_of(*pictures)
    except JackyError as error:
        raise JackyError(f"{depth or colour}: {error}") from None


def _picture(file: Path, flags: int) -> Array:
    try:
        if file.stat().st_size > MAX_BYTES or not file.is_file():
            raise JackyError(f"{file} must be a plain file of up to {MAX_BYTES // 1_000_000} MB.")
        return decoded(file.read_bytes(), flags, str(file))
    except OSError as error:
        raise JackyError(f"{file} cannot be read: {error.strerror}.") from None
