"""2,000 turns through the whole graph under the real `jacky run`, with a scripted model: does anything grow?

The turns have tool calls, held claims, interruptions, ratings and new facts to extract, and the synthetic camera runs.
After the first fifth, which warms up, the second fifth is compared with the last. Flat means: the median and the 90th
percentile of a turn's time rise by at most a quarter, no node's own memory by more than 2 MB, and no node's threads
or open files by more than two. The memory node may add 4 kB for each turn that it has stored. The two that handle
pictures have 8 MB, since they vary by that much with the frames that they hold at the moment.

It also prints each node's memory, idle CPU and time from start to ready. It needs `pulseaudio`, for a virtual card.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from harness.companion import companion
from harness.live_graph import until
from harness.virtual_card import VirtualCard
from parts.faults.long_run_talk import Talk, script

MB = 1e6
SLOWER = 1.25
GROWTH = 2 * MB
GROWTH_WITH_FRAMES = 8 * MB
STORED_TURN = 4_000  # bytes
MORE_HANDLES = 2
SAMPLES = 100
IDLE_SECONDS = 20
BACKGROUND_SECONDS = 600  # at most, to extract and judge the turns
MUST_GO_ON = ("interrupted", "tool calls", "claims held", "frames seen", "facts", "lessons")


@dataclass(frozen=True)
class Reading:
    own: int  # bytes that no file backs, which is where a leak shows
    threads: int
    files: int
    cpu: float  # seconds so far


def read(process):
    with process.oneshot():
        memory = process.memory_info()
        return Reading(memory.rss - memory.shared, process.num_threads(), process.num_fds(), cpu_seconds(process))


def cpu_seconds(process):
    return sum(process.cpu_times()[:2])


def processes_of(jacky):
    return {**dict(sorted(jacky.nodes().items())), "launcher": jacky.launcher}


def fifths(series):
    """The one after the warm-up, and the last."""
    size = len(series) // 5
    return series[size : 2 * size], series[-size:]


def background_seconds(processes):
    """Until memory and the cortex have done what they put off while there were turns."""
    began = time.monotonic()

    def rests():
        before = sum(cpu_seconds(processes[name]) for name in ("memory", "cortex"))
        time.sleep(IDLE_SECONDS)
        return sum(cpu_seconds(processes[name]) for name in ("memory", "cortex")) - before < IDLE_SECONDS / 10

    until(rests, BACKGROUND_SECONDS)
    return time.monotonic() - began - IDLE_SECONDS


def footprint(jacky, title):
    processes = processes_of(jacky)
    jacky.curate("extract")
    title += f" and about {background_seconds(processes):.0f} s of background work"
    before = {name: cpu_seconds(process) for name, process in processes.items()}
    time.sleep(IDLE_SECONDS)
    idle = {name: (cpu_seconds(process) - before[name]) / IDLE_SECONDS for name, process in processes.items()}
    memory = {name: process.memory_full_info() for name, process in processes.items()}
    lines = [f"\n{title}", f"{'node':10}{'RSS MB':>8}{'PSS MB':>8}{'idle CPU':>10}{'ready after':>13}"]
    for name, used in memory.items():
        ready = f"{jacky.ready_after[name]:11.1f} s" if name in jacky.ready_after else ""
        lines.append(f"{name:10}{used.rss / MB:8.0f}{used.pss / MB:8.0f}{idle[name]:10.1%}{ready}")
    shared = sum(used.pss for used in memory.values()) / MB
    lines.append(f"{'all':10}{'':8}{shared:8.0f}{sum(idle.values()):10.1%}{max(jacky.ready_after.values()):11.1f} s")
    return lines


def long_run(jacky, card, turns):
    """The lines of the report, and what was not flat."""
    talk, nodes = Talk(jacky, card), processes_of(jacky)
    seconds, readings = [], {name: [] for name in nodes}
    for number in range(turns):
        if number == turns - turns // 5:
            before_last_fifth = talk.counts()
        if (took := talk.turn(number)) is not None:
            seconds.append(took)
        if number % max(turns // SAMPLES, 1) == 0:
            for name, series in readings.items():
                series.append(read(nodes[name]))
        if (number + 1) % (turns // 10) == 0:
            own = " ".join(f"{name} {series[-1].own / MB:.1f}" for name, series in readings.items())
            print(f"{number + 1} turns, {1000 * statistics.median(seconds[-turns // 10 :]):.0f} ms: {own}", flush=True)
    counts = talk.counts()
    missed = talk.faults + ([] if processes_of(jacky) == nodes else ["a node was restarted"])
    missed += [f"no {what} in the last fifth" for what in MUST_GO_ON if counts[what] <= before_last_fifth[what]]
    missed += ["not every turn was stored"] * (counts["turns stored"] < turns)
    done = ", ".join(f"{count:,} {what}" for what, count in counts.items())
    lines = [f"\n{turns:,} turns: {done}", "second fifth -> last fifth"]
    lines.append(f"{'node':10}{'own MB':>18}{'threads':>12}{'files':>12}{'CPU ms a turn':>18}")
    for name, series in readings.items():
        parts = fifths(series)
        own = [statistics.median(reading.own for reading in part) for part in parts]
        threads = [statistics.median_high(reading.threads for reading in part) for part in parts]
        files = [statistics.median_high(reading.files for reading in part) for part in parts]
        cpu = [1000 * (part[-1].cpu - part[0].cpu) / (len(part) - 1) * len(series) / turns for part in parts]
        cells = ([f"{each / MB:.1f}" for each in own], threads, files, [f"{each:.1f}" for each in cpu])
        lines.append(name.ljust(10) + "".join(map(str.rjust, (f"{a} -> {b}" for a, b in cells), (18, 12, 12, 18))))
        allowed = GROWTH_WITH_FRAMES if name in ("kinect", "bodies") else GROWTH
        allowed += STORED_TURN * turns * 3 / 5 if name == "memory" else 0
        growth = {"memory": (own, allowed), "threads": (threads, MORE_HANDLES), "files": (files, MORE_HANDLES)}
        missed += [f"{name}'s {what}" for what, ((early, late), most) in growth.items() if late - early > most]
    for name, decile in (("median", 4), ("90th percentile", 8)):
        early, late = (1000 * statistics.quantiles(part, n=10)[decile] for part in fifths(seconds))
        lines.append(f"a turn's time, {name}: {early:.0f} -> {late:.0f} ms, {late / early:.2f} x (target {SLOWER})")
        missed += [f"the {name} of a turn's time"] * (late / early > SLOWER)
    return lines, missed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=2000, help="at least 100")
    parser.add_argument(
        "--default-model",
        action="store_true",
        help="only the memory, idle CPU and start, of Jacky as it comes: the real model and no camera",
    )
    arguments = parser.parse_args()
    if arguments.turns < SAMPLES:
        parser.error(f"--turns must be at least {SAMPLES}")
    with tempfile.TemporaryDirectory() as folder, VirtualCard(Path(folder)) as card:
        os.environ.update(card.variables)
        if arguments.default_model:
            with companion(folder, None, allow_knowledge_memory="true") as jacky:
                for request in ("My sister lives in Bremen.", "Set the volume to 20.", "Where does my sister live?"):
                    assert jacky.probe.ask(request).said
                print(*footprint(jacky, "With the default model, after three turns"), sep="\n")
            return 0
        with companion(folder, script(arguments.turns), allow_knowledge_memory="true", kinect="synthetic") as jacky:
            lines, missed = long_run(jacky, card, arguments.turns)
            print(*footprint(jacky, "With the scripted model and the synthetic camera, after the run"), sep="\n")
    print(*lines, f"missed: {', '.join(missed)}" if missed else "flat", sep="\n")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
