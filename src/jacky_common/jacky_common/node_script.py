"""What `ros2 launch` and `ros2 run` start as lib/PACKAGE/NODE: the module PACKAGE.NODE, from inside the enclosure.

A node that enters by itself has rclpy's threads by then, so it starts anew and imports everything twice.
"""

import importlib
import sys
from contextlib import suppress
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.isolation import enclosure, outside


def main() -> None:
    script = Path(sys.argv[0]).absolute()
    if script.name == "desktop_node":
        outside.stay()
    with suppress(JackyError):  # the node meets it again, and says so
        enclosure.enter()
    importlib.import_module(f"{script.parent.name}.{script.name}").main()
