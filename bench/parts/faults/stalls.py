"""The stalls of `faults.py`: nodes are paused in mid-turn, and then the whole graph while the clock jumps."""

import contextlib
import json
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import launch_scenarios, strikes
from harness.companion import companion
from harness.live_graph import until
from parts.faults.household import HouseholdTrial

SHORT, LONG, SUSPEND = 7, 60, 30  # seconds
VIEW_SECONDS = 60
JUMP = 3600
GROUP = 3
"""Nodes that take their long stall together, unless each is to have its own."""


def stall(trial, names, seconds, meanwhile=lambda: None):
    """The seconds from its end until each has served a turn, and until every view is true."""
    jacky = trial.jacky
    processes = jacky.nodes()
    trial.timer()
    for name in names:
        processes[name].suspend()
    meanwhile()
    time.sleep(seconds)
    for name in names:
        processes[name].resume()
    ended = time.time()

    def views():
        for view, well in (
            ("ROS", jacky.discovered),
            ("the page", lambda: _well(trial.health_on_the_page())),
            ("jacky status", lambda: _well(_status())),
        ):
            while (unwell := processes.keys() - well()) and time.time() < ended + VIEW_SECONDS:
                time.sleep(0.1)
            assert not unwell, f"{view} does not show {', '.join(unwell)} well"
        return time.time()

    with ThreadPoolExecutor(1) as beside:
        viewed, began, served = beside.submit(views), ended, []
        try:
            # One after another, so a later one's time is counted from the end of the one before.
            for proof in dict.fromkeys([trial.sets_a_timer, *(trial.proofs.get(name) for name in names)]):
                if proof:
                    served.append(until(proof) - began)
                    print(f"  {proof.__name__.strip('_')}: {served[-1]:.1f} s", flush=True)
                    began = time.time()
            viewed.result()
        except AssertionError as error:
            trial.faults.append(("mute", f"after a stall of {', '.join(names)}: {error}"))
            return float("inf"), float("inf")
    if jacky.nodes() != processes:
        trial.faults.append(("crash", f"a node ended after a stall of {', '.join(names)}"))
    return max(served), viewed.result() - ended


def _status():
    return {node["name"]: node for node in json.loads(launch_scenarios.jacky("status", "--json").stdout)["nodes"]}


def _well(nodes):
    return {name for name, node in nodes.items() if node["state"] in ("ready", "warning")}


def stalls(folder, card, arguments, names, *, singly):
    """For each stall its seconds; and the faults."""
    seconds, step = {}, -(-len(names) // (1 if singly else GROUP))
    plan = [*(([name], SHORT) for name in names), *((names[at::step], LONG) for at in range(step))]
    set_clock = _clock_behind(folder)
    with companion(folder, strikes.SCRIPT, **arguments) as jacky:
        with ThreadPoolExecutor(1) as mouth:
            trial = HouseholdTrial(jacky, card, mouth)
            trial.prepare("desktop")
            jacky.use_tool("set_timer", seconds=600, label="bread")
            seconds["all, suspended"] = stall(trial, [*jacky.nodes()], SUSPEND, set_clock)
            with contextlib.suppress(AssertionError):
                until(lambda: any("bread" in turn.said for turn in trial.logs["turns"]))
            jacky.use_tool("cancel_timer", label="all")  # the jump has rung some, which the books would miss
            trial.begin_books()
            for group, length in plan:
                seconds[row := f"{', '.join(group)}, {length} s"] = stall(trial, group, length)
                print(f"{row}: served after {seconds[row][0]:.1f} s, seen after {seconds[row][1]:.1f} s", flush=True)
            trial.audit("desktop")
        if (rings := sum("bread" in turn.said for turn in trial.logs["turns"])) != 1:
            trial.faults.append(("twice" if rings else "lost", "the ring that came due in the suspend"))
        return seconds, trial


def _clock_behind(folder):
    """For what is started from now on. Returns the function that makes it jump to the true time."""
    folder.mkdir(exist_ok=True)
    (flag := folder / "behind").touch()
    source, library = Path(__file__).with_name("clock.c"), folder / "clock.so"
    subprocess.run(
        ["cc", "-shared", "-fPIC", f'-DFLAG="{flag}"', f"-DBEHIND={JUMP}", source, "-o", library], check=True
    )
    os.environ["LD_PRELOAD"] = str(library)
    return flag.unlink
