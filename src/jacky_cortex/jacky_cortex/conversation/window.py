"""The rolling window of a workspace's last exchanges, and its file."""

import json

from pydantic import TypeAdapter

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths
from jacky_cortex.understanding.context import Exchange

FORMAT = 1


_EXCHANGES = TypeAdapter(tuple[Exchange, ...])


class Window:
    def __init__(self, workspace: str) -> None:
        self.workspace = workspace
        self.epoch = forgetting.epoch(workspace)
        self.exchanges: tuple[Exchange, ...] = ()
        self.is_loaded = False
        self._file = paths.window_file(workspace)

    def obey_epoch(self) -> bool:
        """Drop everything if there has been a forgetting, and say whether there was."""
        current = forgetting.epoch(self.workspace)
        if current == self.epoch:
            return False
        self.epoch, self.exchanges = current, ()
        self.erase_file()
        return True

    def load(self) -> None:
        """The saved exchanges go before those held. A file that cannot be read is set aside, safe from a save."""
        self.is_loaded = True
        try:
            content = json.loads(self._file.read_bytes())
            if content["format"] > FORMAT:
                raise ValueError("a newer Jacky wrote it")
            exchanges = _EXCHANGES.validate_python(content["exchanges"])
            if content["epoch"] == self.epoch:
                self.exchanges = exchanges + self.exchanges
            else:
                self.erase_file()
        except FileNotFoundError:
            return
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            aside = self._file.replace(self._file.with_name(f"{self._file.name}.unreadable"))
            cause = "it is not a window file of this version" if "\n" in str(error) else error
            raise JackyError(f"The saved conversation cannot be read ({cause}). It is now {aside}.") from None

    def save(self) -> None:
        exchanges = _EXCHANGES.dump_python(self.exchanges, mode="json")
        content = {"format": FORMAT, "epoch": self.epoch, "exchanges": exchanges}
        try:
            paths.write_private(self._file, json.dumps(content, indent=1))
        except OSError as error:
            raise JackyError(f"{self._file} cannot be written: {error.strerror}.") from error
        self.obey_epoch()  # a forgetting may have come while the file was written

    def erase_file(self) -> None:
        self._file.unlink(missing_ok=True)
