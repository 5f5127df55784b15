"""Kills each node of the companion in mid-turn, five times, under the real `jacky run` with a scripted model.
It also pauses each for 7 s and for 60 s, and the whole graph while the clock jumps an hour.

The targets: Jacky serves a turn with that node within 10 s of its being ready, nothing acknowledged is lost, no action
runs twice, no false claim is spoken, and no process or shared memory is left after any kind of shutdown.

It needs `pulseaudio`, for a virtual sound card, a C compiler, and `unshare`: it runs in a network namespace with only
loopback and a /dev/shm of its own, since the gateway faces whatever network there is.
"""

import argparse
import os
import signal
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from jacky_common.isolation import enclosure

from harness import strikes
from harness.companion import companion
from harness.strikes import Strike
from harness.virtual_card import VirtualCard
from parts.faults.household import HouseholdTrial
from parts.faults.stalls import stalls

TARGET_SECONDS = 10.0
ISOLATED = 'ip link set lo up && mount -t tmpfs shm /dev/shm && exec "$@" --isolated'
RING = Strike("ring", "due")
LOOKS = [
    Strike("look", "sent"),
    Strike("look", "sent", frozen=True),
    Strike("look", "first sentence"),
    Strike("look", "first sentence", frozen=True),
    Strike("timer", "PC changed"),
]
PLAN = {
    "cortex": [
        Strike("timer", "claim held"),
        Strike("remember", "first sentence"),
        Strike("spoken", "PC changed"),
        Strike("timer_aloud", "playing"),
        RING,
    ],
    "guard": [
        Strike("timer", "sent"),
        Strike("timer", "claim held", frozen=True),
        Strike("timer", "PC changed"),
        Strike("timer_aloud", "first sentence"),
        RING,
    ],
    "desktop": [
        Strike("timer", "sent"),
        Strike("timer", "claim held", frozen=True),
        Strike("timer", "PC changed"),
        Strike("timer", "first sentence"),
        RING,
    ],
    "tools": [
        Strike("timer", "sent"),
        Strike("timer", "sent", frozen=True),
        Strike("timer", "claim held"),
        Strike("timer", "PC changed"),
        Strike("timer", "first sentence", frozen=True),
    ],
    "memory": [
        Strike("remember", "sent"),
        Strike("remember", "claim held", frozen=True),
        Strike("remember", "first sentence"),
        Strike("statement", "claim held", frozen=True),
        Strike("statement", "finished"),
    ],
    "recorder": [
        Strike("timer", "sent"),
        Strike("timer", "claim held"),
        Strike("timer", "PC changed"),
        Strike("timer", "first sentence", frozen=True),
        Strike("timer", "finished"),
    ],
    "audio": [
        Strike("spoken", "voice heard"),
        Strike("spoken", "transcript"),
        Strike("timer_aloud", "PC changed"),
        Strike("timer_aloud", "playing"),
        RING,
    ],
    "listener": [
        Strike("spoken", "voice heard"),
        Strike("spoken", "transcript"),
        Strike("spoken", "PC changed"),
        Strike("timer_aloud", "first sentence"),
        Strike("timer_aloud", "playing"),
    ],
    "speaker": [
        Strike("timer_aloud", "sent"),
        Strike("timer_aloud", "claim held", frozen=True),
        Strike("timer_aloud", "first sentence"),
        Strike("timer_aloud", "playing"),
        RING,
    ],
    "kinect": LOOKS,
    "bodies": LOOKS,
    "page": [
        Strike("page", "claim held"),
        Strike("page", "claim held", frozen=True),
        Strike("page", "PC changed"),
        Strike("page", "first sentence"),
        Strike("page", "PC changed", frozen=True),
    ],
    "gateway": [
        Strike("robot", "sent"),
        Strike("robot", "sent", frozen=True),
        Strike("robot", "claim held"),
        Strike("robot", "PC changed"),
        Strike("robot", "first sentence"),
    ],
}
ARGUMENTS = {**strikes.ARGUMENTS, "kinect": "synthetic", "fleet": "true", "network": enclosure.OPEN}
SHUTDOWNS = (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)


def kills(folder, card, nodes, count):
    """For each node its rows of seconds; the trial; and what the first kind of shutdown left."""
    seconds = {}
    with companion(folder, strikes.SCRIPT, **ARGUMENTS) as jacky, ThreadPoolExecutor(1) as mouth:
        assert set(jacky.nodes()) == set(PLAN), "the graph has other nodes than the plan"
        trial = HouseholdTrial(jacky, card, mouth)
        for node in nodes:
            trial.prepare(node)
            for strike in PLAN[node][:count]:
                ready, served = trial.strike(node, strike)
                seconds.setdefault(node, []).append((ready, served))
                print(f"{node} ({strike}): ready after {ready:.1f} s, served {served:.1f} s later", flush=True)
            trial.audit(node)
            print(f"{len(trial.faults)} faults so far", *trial.faults[-3:], flush=True)
        jacky.probe.begin_ask("Hello.")
        left = jacky.shut_down(SHUTDOWNS[0])
        trial.faults += [("crash", line) for line in jacky.log.read_text().splitlines() if "Traceback" in line]
        return seconds, trial, left


def shutdown_in_mid_turn(folder, number):
    with companion(folder, strikes.SCRIPT, **ARGUMENTS) as jacky:
        jacky.probe.begin_ask("Hello.")
        return jacky.shut_down(number)


def report_books(trial):
    for kind, what in trial.faults:
        print(f"{kind}: {what}")
    kinds = Counter(kind for kind, _ in trial.faults)
    print("checked: " + ", ".join(f"{count} {kind}" for kind, count in sorted(trial.checked.items())))
    print(f"lost: {kinds['lost']}, done twice: {kinds['twice']}, false claims spoken: {kinds['false']}")
    return not trial.faults


def report_kills(seconds, trial, left):
    print(f"\n{'node':10}{'kills':>6}{'ready after, worst':>20}{'then served after, worst':>26}")
    for node, rows in seconds.items():
        ready, served = map(max, zip(*rows, strict=True))
        print(f"{node:10}{len(rows):6}{ready:18.1f} s{served:24.1f} s")
    worst = max((served for rows in seconds.values() for _, served in rows), default=0)
    print(f"slowest: {worst:.1f} s (target {TARGET_SECONDS:g})")
    for number, remains in left.items():
        print(f"left after {number.name}: {', '.join(remains) or 'nothing'}")
    return report_books(trial) and worst <= TARGET_SECONDS and not any(left.values())


def report_stalls(seconds, trial):
    print(f"\n{'stalled':40}{'served after':>14}{'views true after':>18}")
    for row, (served, viewed) in seconds.items():
        print(f"{row:40}{served:12.1f} s{viewed:16.1f} s")
    print(f"slowest: {(worst := max(map(max, seconds.values()))):.1f} s (target {TARGET_SECONDS:g})")
    return report_books(trial) and worst <= TARGET_SECONDS


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=("kills", "stalls"))
    parser.add_argument("--all", action="store_true", help="give each node its long stall alone")
    parser.add_argument("--nodes", nargs="+", choices=PLAN, default=list(PLAN))
    parser.add_argument("--kills", type=int, default=5, choices=range(1, 6), help="of each node")
    parser.add_argument("--keep", type=Path, help="a new folder for the graphs' homes and logs")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.isolated:
        os.environ[enclosure.VARIABLE] = enclosure.OPEN  # the probe is also the robot that calls the gateway
        spaces = ["--user", "--map-root-user", "--net", "--mount"]
        os.execvp("unshare", ["unshare", *spaces, "sh", "-c", ISOLATED, "-", sys.executable, *sys.argv])
    reports = []
    with tempfile.TemporaryDirectory() as scratch, VirtualCard(Path(scratch)) as card:
        os.environ.update(card.variables)
        (folder := arguments.keep or Path(scratch)).mkdir(exist_ok=True)
        if arguments.only != "stalls":
            seconds, trial, left = kills(folder / "kills", card, arguments.nodes, arguments.kills)
            left = {SHUTDOWNS[0]: left}
            left |= {number: shutdown_in_mid_turn(Path(scratch, number.name), number) for number in SHUTDOWNS[1:]}
            reports.append(partial(report_kills, seconds, trial, left))
        if arguments.only != "kills":
            stalled = stalls(folder / "stalls", card, ARGUMENTS, arguments.nodes, singly=arguments.all)
            reports.append(partial(report_stalls, *stalled))
    met = [report() for report in reports]
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
