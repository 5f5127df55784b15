"""The stand-in robot of `robot/rover.py`, and its interface package, for tests and benchmarks."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from jacky_tools.robot.description import Ros
from jacky_tools.robot.process import environment

from harness.live_graph import until

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "tests" / "tools" / "robot"
PROJECT = """
[project]
name = "rover-msgs"
version = "0"
[tool.scikit-build]
experimental = true
cmake.args = ["-DBUILD_TESTING=OFF", "-DCMAKE_PROJECT_INCLUDE={}"]
cmake.build-type = "None"
wheel.install-dir = "/data"
"""


def workspace():
    """`rover_msgs`, installed where Python does not look by itself. It is built once, which takes a minute."""
    source = FOLDER / "rover_msgs"
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sorted(source.rglob("*.*")))).hexdigest()[:12]
    built = Path(sys.prefix, f"rover-{digest}")
    with FileLock(f"{built}.lock"), tempfile.TemporaryDirectory(dir=sys.prefix) as scratch:
        if not built.exists():
            project, prefix = Path(shutil.copytree(source, Path(scratch, "source"))), Path(scratch, "install")
            if "ros_wheels_bootstrapper" in sys.modules:
                backend = (ROOT / "pyproject.toml").read_text().partition("[project]")[0]
                (project / "pyproject.toml").write_text(
                    backend + PROJECT.format(ROOT / "packaging" / "ros-wheels.cmake")
                )
                command = ["pip", "install", "--quiet", "--no-deps", "--prefix", prefix, project]
                own = ("_ROS_WHEELS", "AMENT_", "LD_LIBRARY_PATH", "PYTHONPATH")
            else:
                command, own = ["colcon", "build", "--base-paths", project, "--install-base", prefix], ()
            variables = {name: value for name, value in os.environ.items() if not name.startswith(own)}
            subprocess.run([sys.executable, "-m", *command], env=variables, cwd=scratch, check=True)
            prefix.rename(built)
    return built


def as_rover(text, domain):
    """A YAML file for Nav2, as it would be for the stand-in."""
    text = text.replace("nav2_msgs/action/NavigateToPose", "rover_msgs/action/Drive")
    text = text.replace("nav2_msgs/action/DockRobot", "rover_msgs/action/Dock")
    return text.replace("/opt/ros/kilted", str(workspace())).replace("domain: 0", f"domain: {domain}")


class Rover:
    def __init__(self, process):
        self.process, self.log = process, []
        threading.Thread(target=self._read, daemon=True).start()
        until(lambda: self.log)

    def did(self, what):
        return [entry for entry in self.log if entry["what"] == what]

    def graph(self):
        """What it can see of Jacky."""
        print(file=self.process.stdin, flush=True)
        return until(lambda: self.did("graph"))[-1]

    def _read(self):
        for line in self.process.stdout:
            self.log += [json.loads(line)] if line.startswith("{") else []


@contextmanager
def rover(domain, on=()):
    """On loopback, or with ROS's default settings on the host that `on` leads to."""
    variables = environment(Ros(domain=domain, workspace=str(workspace()), localhost_only=not on))
    command = [*on, sys.executable, "-P", FOLDER / "rover.py"]
    with subprocess.Popen(command, env=variables, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Rover(process)
        finally:
            process.kill()
