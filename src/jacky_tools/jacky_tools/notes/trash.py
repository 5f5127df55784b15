"""Deleted notes. Each lies in a folder named after the forget epoch of its deletion, and goes with that epoch."""

import shutil
from collections.abc import Iterator
from pathlib import Path

from jacky_common.files import forgetting, paths

MAX_TRASHED = 1000


class Trash:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, file: Path) -> None:
        self.obey_epoch()
        kept = self._kept()
        number = max(kept, default=0) + 1
        file.rename(paths.private_dir(self._folder / f"{forgetting.epoch(paths.OWNER)}-{number}") / file.name)
        for oldest in sorted(kept, reverse=True)[MAX_TRASHED - 1 :]:
            shutil.rmtree(kept[oldest])

    def files(self) -> Iterator[Path]:
        """The newest first."""
        self.obey_epoch()
        for _, folder in sorted(self._kept().items(), reverse=True):
            yield from folder.iterdir()

    def take_out(self, file: Path, folder: Path) -> None:
        file.rename(folder / file.name)
        shutil.rmtree(file.parent)

    def obey_epoch(self) -> None:
        for folder in set(self._folder.glob("[0-9]*-[0-9]*/")) - set(self._kept().values()):
            shutil.rmtree(folder)

    def _kept(self) -> dict[int, Path]:
        prefix = f"{forgetting.epoch(paths.OWNER)}-"
        numbered = ((folder.name.removeprefix(prefix), folder) for folder in self._folder.glob(f"{prefix}*/"))
        return {int(number): folder for number, folder in numbered if number.isdecimal()}
