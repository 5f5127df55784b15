"""Starts the real Home Assistant of `house/demo_house.py`, for tests and benchmarks."""

import json
import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from jacky_tools.connections.records import House


def home_assistants_python():
    """That of the `hass` on the PATH, if there is one."""
    return (program := shutil.which("hass")) and Path(program).resolve().with_name("python")


@contextmanager
def demo_house():
    command = [home_assistants_python(), "-I", Path(__file__).parents[2] / "tests/tools/house/demo_house.py"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env={"PATH": os.environ["PATH"]}, **pipes) as process:
        try:
            yield House(**json.loads(process.stdout.readline())), process
        finally:
            process.kill()
