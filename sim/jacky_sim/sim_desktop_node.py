"""The desktop node on a simulated desktop: `desktop:=sim`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from jacky_common.files import paths
from jacky_common.node import run
from jacky_common.tools import Call
from jacky_sim.pc.desktop import SimulatedDesktop
from jacky_tools.agenda.store import Agenda
from jacky_tools.desktop_node import DesktopNode
from jacky_tools.notes.store import Notes
from jacky_tools.pc.clock import WallClock
from jacky_tools.pc.computer import Pc
from jacky_tools.timers.store import Timers

_DESKTOP = TypeAdapter(SimulatedDesktop)
_KEPT = {"open_ids", "percent", "silent", "playing", "track"}  # none of the user's words


class _LastingPc(Pc):
    """A real PC outlives a crash of the node, so this one does. Its time is real, so that a timer does ring."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / ".desktop"
        desktop = SimulatedDesktop()
        with suppress(OSError, ValueError):
            desktop = _DESKTOP.validate_json(self.file.read_bytes())
        self._simulated = desktop
        agenda = Agenda(paths.agenda_file(), clock := WallClock())  # the owner's own: an alarm needs no desktop
        super().__init__(desktop, Notes(folder / "notes"), Timers(folder / "timers.json"), agenda, clock)

    def operate(self, call: Call, step: Callable[[], object]) -> None:
        before = self._state()
        step()
        if (after := self._state()) != before:
            paths.write_private(self.file, after)

    def _state(self) -> str:
        return _DESKTOP.dump_json(self._simulated, include=_KEPT).decode()


def main() -> None:
    pc = _LastingPc(paths.home() / "sim")
    run(lambda: DesktopNode(pc))
    pc.file.unlink(missing_ok=True)  # the next run starts afresh


if __name__ == "__main__":
    main()
