"""The night's replay: whether a change of the owner's wordings breaks a task, and which failures are fixed by now."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jacky_common import wordings
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.wordings import Wording
from jacky_sim.recording import confirmed
from jacky_sim.replaying.replay import SHIPPED_TASKS, load

MAX_SECONDS = 1500

Match = Callable[[Sequence[Wording], Sequence[str]], Sequence[Sequence[Wording]]]
Results = dict[str, dict[str, Any]]
Replay = Callable[[Sequence[Path], Sequence[Wording]], Results]


@dataclass(frozen=True)
class Proof:
    """See `jacky_msgs/srv/Prove`."""

    replayed: int
    broke: list[str]
    culprits: list[str]
    fixed: list[str]


def prove(before: Sequence[Wording], after: Sequence[Wording], match: Match, replay: Replay) -> Proof:
    """A task in which the wordings decide the same before and after is planned the same, and needs no replay."""
    own = confirmed.files()
    files = [*sorted(SHIPPED_TASKS.iterdir()), *own]
    turns = [(file, turn.user) for file in files for case in load([file]) if case.task for turn in case.task.turns]
    old, new = (match(each, [text for _, text in turns]) for each in (before, after))
    changed = [(file, two) for (file, _), one, two in zip(turns, old, new, strict=True) if _calls(one) != _calls(two)]
    results = {file: confirmed.result_of(file.stem) or {} for file in own}
    has_bag = (file for file in own if (paths.bags_dir(paths.OWNER) / file.stem).is_dir())
    unfixed = [file for file in has_bag if results[file].get("status") != "passed"]
    if not (due := list(dict.fromkeys([*(file for file, _ in changed), *unfixed]))):
        return Proof(0, [], [], [])
    now = replay(due, after)
    suspects = list(dict.fromkeys(file for file, _ in changed if now[file.stem]["status"] != "passed"))
    then = replay(suspects, before) if suspects else {}
    if broke := [file for file in suspects if then[file.stem]["status"] == "passed"]:
        culprits = {wording.id for file, found in changed if file in broke for wording in found}
        return Proof(len(due), [file.stem for file in broke], sorted(culprits), [])
    for file in set(own).intersection(due):
        confirmed.keep_result(file.stem, now[file.stem])
    return Proof(len(due), [], [], [file.stem for file in unfixed if now[file.stem]["status"] == "passed"])


def replayed(namespace: str, unwanted: threading.Event, files: Sequence[Path], given: Sequence[Wording]) -> Results:
    """By a benchmark node of its own, which borrows the running Jacky's model."""
    with tempfile.TemporaryDirectory(prefix="jacky-proof-") as folder:
        report, taught = Path(folder, "report.json"), Path(folder, "wordings.json")
        taught.write_text(wordings.dumps(given), encoding="utf-8")
        options = {"paths": os.pathsep.join(map(str, files)), "report": report, "wordings": taught}
        given_as = (
            ("-p", f"{key}:={json.dumps(str(value))}") for key, value in (options | {"namespace": namespace}).items()
        )
        command = [sys.executable, "-P", "-m", "jacky_sim.benchmark_node", "--ros-args", *sum(given_as, ())]
        _run(command, complaints := Path(folder, "errors"), unwanted)
        if not report.exists():
            raise JackyError(complaints.read_text(errors="replace").strip().rpartition("\n")[2] or "The replay failed.")
        return {result["task"]: result for result in json.loads(report.read_bytes())["results"]}


def _run(command: Sequence[str], complaints: Path, unwanted: threading.Event) -> None:
    deadline = time.monotonic() + MAX_SECONDS
    with (
        complaints.open("wb") as errors,
        subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, stderr=errors) as process,
    ):
        try:
            while process.poll() is None:
                if unwanted.wait(0.1):
                    raise JackyError("The recorder is stopping.")
                if time.monotonic() > deadline:
                    raise JackyError(f"The replay took more than {MAX_SECONDS // 60} minutes.")
        finally:
            process.kill()  # its sandbox sweeps up after it


def _calls(found: Sequence[Wording]) -> list[object]:
    return [wording.calls for wording in found]
