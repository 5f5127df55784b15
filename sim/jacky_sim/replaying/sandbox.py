"""A cortex and a guard of their own, in a temporary home.

The benchmark starts them itself, so that however it was launched, nothing it does can reach the owner's files.
"""

import contextlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from jacky_common import settings
from jacky_common.errors import JackyError

# Its input closes when this process ends, even by SIGKILL.
_SWEEPER = 'read _; rm -rf -- "$0"; kill -KILL 0'


@dataclass(frozen=True)
class Sandbox:
    home: Path
    processes: Mapping[str, subprocess.Popen[bytes]]

    def check(self) -> None:
        for name, process in self.processes.items():
            if process.poll() is not None:
                said = (self.home / f"{name}.log").read_text(errors="replace").strip().splitlines() or [""]
                raise JackyError(f"The replay's {name} ended with status {process.returncode}. {said[-1]}".strip())


@contextlib.contextmanager
def sandbox(namespace: str, nodes: Mapping[str, Mapping[str, str]]) -> Iterator[Sandbox]:
    """`nodes` maps the modules of the cortex and the guard to their parameters. All other settings are the owner's."""
    with tempfile.TemporaryDirectory(prefix="jacky-replay-") as folder, contextlib.ExitStack() as stack:
        home = Path(folder)
        if (saved := settings.settings_file("cortex")).is_file():
            (home / "settings").mkdir()
            shutil.copy(saved, home / "settings")
        sweeper = stack.enter_context(
            subprocess.Popen(["/bin/sh", "-c", _SWEEPER, folder], stdin=subprocess.PIPE, process_group=0)
        )
        processes = {}
        for module, parameters in nodes.items():
            name = module.rpartition(".")[2].removesuffix("_node")
            command = [
                sys.executable,
                "-P",
                "-m",
                module,
                "--ros-args",
                "-r",
                f"__ns:={namespace}",
            ]
            for key, value in parameters.items():
                command += ["-p", f"{key}:={json.dumps(value, ensure_ascii=False)}"]
            with (home / f"{name}.log").open("wb") as log:
                processes[name] = subprocess.Popen(
                    command,
                    env=os.environ | {"JACKY_HOME": folder, "ROS_LOG_DIR": folder},
                    stdin=subprocess.DEVNULL,
                    stdout=log,
                    stderr=log,
                    process_group=sweeper.pid,
                )
            stack.callback(_stop, processes[name])
        yield Sandbox(home, processes)


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        process.wait(5)
