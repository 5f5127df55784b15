"""Notes: one plain text file each, in one folder."""

import glob
import re
from pathlib import Path
from urllib.parse import quote, unquote

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.files.user_files import read_text
from jacky_tools.notes.trash import Trash
from jacky_tools.pc.desktop import DesktopError

MAX_BYTES = 1_000_000
MAX_NOTES = 1000
_SUFFIX = ".txt"


class Notes:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self.trash = Trash(paths.trash_dir(folder))

    def titles(self) -> list[str]:
        return sorted(self._files())

    def read(self, title: str) -> str:
        """Empty for a note that does not exist."""
        if not (file := self._files().get(title)):
            return ""
        try:
            return read_text(file, megabytes=MAX_BYTES // 1_000_000, called="the note").strip()
        except JackyError as error:
            raise DesktopError(str(error).removesuffix(".")) from None

    def write(self, title: str, text: str) -> None:
        if len(text.encode()) >= MAX_BYTES:
            raise DesktopError(f"the note would be larger than {MAX_BYTES:,} bytes")
        files = self._files()
        if title not in files and len(files) >= MAX_NOTES:
            raise DesktopError(f"{MAX_NOTES:,} notes is the limit")
        # Escaping keeps any title a plain name inside the folder, and loses none of it.
        name = re.sub(r"^\.|[/\\%\x00-\x1f]", lambda bad: quote(bad[0], safe="").replace(".", "%2E"), title)
        paths.write_private(files.get(title, self._folder / (name + _SUFFIX)), text + "\n")

    def delete(self, title: str) -> None:
        file = self._files()[title]
        self.trash.put(file)
        for half_written in self._folder.glob(f".{glob.escape(file.name)}.*"):
            half_written.unlink()

    def deleted(self, title: str) -> Path | None:
        """The newest note in the trash with this title."""
        return next((file for file in self.trash.files() if unquote(file.stem) == title), None)

    def restore(self, deleted: Path) -> None:
        self.trash.take_out(deleted, self._folder)

    def _files(self) -> dict[str, Path]:
        # A link could lead out of the folder.
        files = (file for file in self._folder.glob(f"[!.]*{_SUFFIX}") if file.is_file() and not file.is_symlink())
        return {unquote(file.stem): file for file in files}
