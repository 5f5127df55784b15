import subprocess
import sys

import psutil

from harness.launch_scenarios import all_end

NODE = """
import pathlib, signal, sys, time
signal.signal(signal.SIGTERM, lambda *_: (pathlib.Path(sys.argv[1]).touch(), sys.exit()))
print("up", flush=True)
time.sleep(600)
"""
LAUNCHER = """
import os, subprocess, sys
from jacky_console.launcher import lifeline
with lifeline.process_group(os.environ) as group:
    subprocess.run([sys.executable, "-c", *sys.argv[1:]], process_group=group)
"""


def test_the_nodes_of_a_killed_launcher_end_in_good_order(tmp_path):
    command = [sys.executable, "-c", LAUNCHER, NODE, str(tmp_path / "closed")]
    with psutil.Popen(command, stdout=subprocess.PIPE) as launcher:
        assert launcher.stdout.readline() == b"up\n"
        processes = launcher.children()
        launcher.kill()
        assert all_end(processes)
    assert (tmp_path / "closed").exists()
