"""Kills each node of the companion in mid-turn, five times, under the real `jacky run` with a scripted model.

The targets: Jacky serves a turn with that node within 10 s of its being ready, nothing acknowledged is lost, no action
runs twice, no false claim is spoken, and no process or shared memory is left after any kind of shutdown.

It needs `pulseaudio`, for a virtual sound card, and `unshare`: it runs in a network namespace with only loopback and
a /dev/shm of its own, since the gateway faces whatever network there is.
"""

import argparse
import os
import signal
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

import strikes
from companion import companion
from faults_household import HouseholdTrial
from strikes import Strike
from voice_card import VirtualCard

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
ARGUMENTS = {**strikes.ARGUMENTS, "kinect": "synthetic", "fleet": "true"}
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


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--nodes", nargs="*", choices=PLAN, default=list(PLAN))
    parser.add_argument("--kills", type=int, default=5, choices=range(1, 6), help="of each node")
    parser.add_argument("--keep", type=Path, help="a new folder for the graph's home and log")
    parser.add_argument("--isolated", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if not arguments.isolated:
        spaces = ["--user", "--map-root-user", "--net", "--mount"]
        os.execvp("unshare", ["unshare", *spaces, "sh", "-c", ISOLATED, "-", sys.executable, *sys.argv])
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, VirtualCard(Path(scratch)) as card:
        os.environ.update(card.variables)
        seconds, trial, left = kills(arguments.keep or Path(scratch, "kills"), card, arguments.nodes, arguments.kills)
        left = {SHUTDOWNS[0]: left}
        left |= {number: shutdown_in_mid_turn(Path(scratch, number.name), number) for number in SHUTDOWNS[1:]}

    for kind, what in trial.faults:
        print(f"{kind}: {what}")
    print(f"\n{'node':10}{'kills':>6}{'ready after, worst':>20}{'then served after, worst':>26}")
    for node, rows in seconds.items():
        ready, served = map(max, zip(*rows, strict=True))
        print(f"{node:10}{len(rows):6}{ready:18.1f} s{served:24.1f} s")
    worst = max((served for rows in seconds.values() for _, served in rows), default=0)
    kinds = Counter(kind for kind, _ in trial.faults)
    print(f"slowest: {worst:.1f} s (target {TARGET_SECONDS:g}); the run took {time.monotonic() - began:.0f} s")
    print("checked: " + ", ".join(f"{count} {kind}" for kind, count in sorted(trial.checked.items())))
    print(f"lost: {kinds['lost']}, done twice: {kinds['twice']}, false claims spoken: {kinds['false']}")
    for number, remains in left.items():
        print(f"left after {number.name}: {', '.join(remains) or 'nothing'}")
    return int(worst > TARGET_SECONDS or bool(trial.faults) or any(left.values()))


if __name__ == "__main__":
    sys.exit(main())
