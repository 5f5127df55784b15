"""Paired machines for tests: by the owner's two commands, or by writing down what those would."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager

from jacky_common.link.pairing import Pairing, new_identity

from harness.live_graph import PATIENCE

JACKY = [sys.executable, "-m", "jacky_console"]


def pairings(address=""):
    """The robot's and the companion's."""
    robot, companion = new_identity(), new_identity()
    return (
        Pairing(own=robot, trusted=companion.certificate, secret=robot.certificate),
        Pairing(own=companion, trusted=robot.certificate, secret=robot.certificate, address=address),
    )


@contextmanager
def code_shown(hosts, home):
    """`jacky pair` on the robot, and its code."""
    command, pipes = (
        [*hosts.on("robot"), *JACKY, "pair", "--json"],
        dict.fromkeys(("stdout", "stderr"), subprocess.PIPE),
    )
    with subprocess.Popen(command, env=os.environ | {"JACKY_HOME": str(home)}, text=True, **pipes) as process:
        try:
            yield process, json.loads(process.stdout.readline())["code"]
        finally:
            process.kill()


def enter(hosts, code, *options):
    command = [*hosts.on("jacky"), *JACKY, "pair", "--enter", *options]
    return subprocess.run(command, input=code, text=True, capture_output=True, timeout=PATIENCE, check=False)


def pair(hosts, robots_home):
    with code_shown(hosts, robots_home) as (robot, code):
        entered = enter(hosts, code)
        assert entered.returncode == 0, entered.stderr
        assert robot.wait(PATIENCE) == 0
