import json
import random
import statistics
import subprocess
import sys
from functools import cache

import pytest
import torch

from jacky_common.errors import JackyError
from jacky_core import network, practice, training
from jacky_core.actions import ACTIONS
from jacky_core.translators import Ear


def test_the_full_size_has_about_200_million_parameters():
    with torch.device("meta"):
        assert 190e6 < sum(map(torch.numel, network.Core(network.SIZES["full"]).parameters())) < 210e6


def test_a_file_that_holds_no_core_is_named(tmp_path):
    (file := tmp_path / "core.pt").write_text("weights")
    with pytest.raises(JackyError, match="holds no core"):
        network.load(file)


def test_it_learns_from_end_states_alone_and_then_runs_in_the_cortexs_place(domain, tmp_path):
    torch.manual_seed(0)
    chance, core = random.Random(0), network.Core(network.SIZES["small"])
    episodes = practice.episodes(["Mute."], chance)
    assert all(turn.user != "Mute." for episode in episodes for turn in episode.task.turns)
    muting = [each for each in episodes if each.solution and ACTIONS[each.solution[0][1]].arguments == {"muted": True}]
    rewards = list(training.train(core, muting[:8], cache(Ear()), 60, chance))
    assert statistics.mean(rewards[:3]) < 0.3 < 0.8 < statistics.mean(rewards[-5:])

    core.save(weights := tmp_path / "core.pt")
    (liar := tmp_path / "liar.yaml").write_text(json.dumps([{"say": ["I opened Firefox."]}]))
    (task := tmp_path / "mute.yaml").write_text("turns: [Mute.]\nexpect: {muted: true}")
    words = ["replay", "--json", task, "--core", weights, "--model", liar]
    done = subprocess.run([sys.executable, "-m", "jacky_console", *words], capture_output=True, text=True)
    result = json.loads(done.stdout.splitlines()[0])
    assert (result["status"], result["attempts"][0]["replies"][0]["held"]) == ("passed", ["I opened Firefox."])
