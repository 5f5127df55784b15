"""The desktop node on a simulated desktop: `desktop:=sim`."""

from jacky_common import paths
from jacky_common.node import run
from jacky_sim.desktop import SimulatedDesktop
from jacky_tools.clock import WallClock
from jacky_tools.desktop_node import DesktopNode
from jacky_tools.notes import Notes
from jacky_tools.pc import Pc
from jacky_tools.timers import Timers


def main() -> None:
    # Notes and timers of its own, and the real time, so that a timer does ring.
    folder = paths.home() / "sim"
    run(
        lambda: DesktopNode(
            Pc(SimulatedDesktop(), Notes(folder / "notes"), Timers(folder / "timers.json"), WallClock())
        )
    )


if __name__ == "__main__":
    main()
