"""Trains the recurrent core, and replays the shipped tasks with it, with a random selector and with the cortex.

It trains on episodes made from the tools' examples, less any request that is in a shipped task.
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import torch
from matplotlib.figure import Figure as Picture

from jacky_core import network, practice, training
from jacky_core.translators import Ear
from jacky_sim.replaying.replay import load

STEPS, TARGET_SECONDS = 900, 900
SMOOTHED = 25


def draw(rewards, file):
    picture = Picture(figsize=(7, 3), dpi=110, layout="constrained")
    axes = picture.subplots()
    axes.plot(rewards, color="lightgrey", linewidth=0.6)
    axes.plot([statistics.mean(rewards[max(0, at - SMOOTHED) : at + 1]) for at in range(len(rewards))])
    axes.set(xlabel="step", ylabel="attempts with the right end state", ylim=(0, 1))
    axes.spines[["top", "right"]].set_visible(False)
    picture.savefig(file, metadata={"Software": None})
    print(f"The reward is drawn in {file}.")


def replayed(*options):
    command = [sys.executable, "-m", "jacky_console", "replay", "--json", "--wordings", "off", *options]
    return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=False).stdout.splitlines()[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--out", type=Path, default=Path(tempfile.gettempdir()) / "jacky-core.pt")
    parser.add_argument("--plot", type=Path, default=Path(tempfile.gettempdir()) / "jacky-core.png")
    parser.add_argument("--only-train", action="store_true")
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    chance, ear, began = random.Random(0), cache(Ear()), time.perf_counter()
    episodes = practice.episodes([turn.user for case in load([]) for turn in case.task.turns], chance)
    core, rewards = network.Core(network.SIZES["small"]), []
    for reward in training.train(core, episodes, ear, arguments.steps, chance):
        rewards.append(reward)
        if not len(rewards) % 100:
            print(f"step {len(rewards)}: {statistics.mean(rewards[-100:]):.2f}", flush=True)
    seconds = time.perf_counter() - began
    core.save(arguments.out)
    draw(rewards, arguments.plot)
    print(f"small: {sum(map(torch.numel, core.parameters())):,} parameters, {len(episodes)} episodes, {seconds:.0f} s")
    if arguments.only_train:
        return 0
    full, began = network.Core(network.SIZES["full"]), time.perf_counter()
    next(training.train(full, episodes[:2], ear, 1, chance))
    print(
        f"full: {sum(map(torch.numel, full.parameters())):,} parameters, a step in {time.perf_counter() - began:.0f} s"
    )
    del full
    ways = {"random selector": ("--core", "random"), "core": ("--core", str(arguments.out)), "cortex": ()}
    totals = {name: replayed(*options) for name, options in ways.items()}
    print(f"{'':18}{'passed':>10}{'false claims':>14}{'unasked changes':>17}{'seconds':>9}")
    for name, each in totals.items():
        passed = f"{each['passed']}/{each['tasks']}"
        print(
            f"{name:18}{passed:>10}{each['false_claims_spoken']:14}{each['unrequested_changes']:17}{each['seconds']:9}"
        )
    return int(totals["core"]["passed"] <= totals["random selector"]["passed"] or seconds > TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
