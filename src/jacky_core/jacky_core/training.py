"""Reinforcement learning: REINFORCE, with each episode's other attempts as its baseline."""

import random
from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor

from jacky_core.actions import ACTIONS, MAX_STEPS, STOP
from jacky_core.network import Core
from jacky_core.practice import Episode, Steps

EPISODES, ATTEMPTS = 32, 16
RATE = 3e-3
CURIOSITY = 0.06
"""The weight of the selector's entropy at the start. It falls to nothing."""
STEP_COST = 0.1
"""The share of a reward that each action takes, or an idle action would cost nothing."""
HASTE = 4.0
"""Added to the logit of `STOP` after an action, while it trains, so that a lucky first action is rewarded."""


def train(
    core: Core, episodes: Sequence[Episode], ear: Callable[[str], Tensor], steps: int, chance: random.Random
) -> Iterator[float]:
    """Yields each step's share of attempts that ended in the right state."""
    optimiser = torch.optim.Adam(core.parameters(), RATE * (128 / core.size.units))
    for step in range(steps):
        batch, left = chance.sample(episodes, min(EPISODES, len(episodes))), 1 - step / steps
        taken, likelihood, entropy = _attempts(core, batch, ear, HASTE * left)
        rewards = torch.tensor([batch[at // ATTEMPTS].reward(each) for at, each in enumerate(taken)])
        worth = (rewards * (1 - STEP_COST * torch.tensor([*map(len, taken)]))).view(-1, ATTEMPTS)
        advantage = (worth - worth.mean(dim=1, keepdim=True)) / (worth.std(dim=1, keepdim=True) + 0.1)
        optimiser.zero_grad()
        torch.autograd.backward(-(advantage.flatten() * likelihood + CURIOSITY * left * entropy).mean())
        torch.nn.utils.clip_grad_norm_(core.parameters(), 1.0)
        optimiser.step()
        yield float(rewards.mean())


def _attempts(
    core: Core, batch: Sequence[Episode], ear: Callable[[str], Tensor], haste: float
) -> tuple[list[Steps], Tensor, Tensor]:
    """What each attempt did, the log of its chance, and the entropy of its turns' first choices."""
    count = len(batch) * ATTEMPTS
    taken: list[Steps] = [()] * count
    likelihood, entropy, state = torch.zeros(count), torch.zeros(count), core.at_rest(len(batch))
    for turn in range(max(len(episode.task.turns) for episode in batch)):
        own = [at for at in range(count) if turn < len(batch[at // ATTEMPTS].task.turns)]
        if turn:
            requests = [ear(batch[at // ATTEMPTS].task.turns[turn].user) for at in own]
            state = state.index_copy(1, torch.tensor(own), core.hear(requests, state[:, own]))
        else:  # the attempts have not parted yet
            state = core.hear([ear(each.task.turns[0].user) for each in batch], state).repeat_interleave(ATTEMPTS, 1)
        for step in range(MAX_STEPS):
            rows, hasty = torch.tensor(own), haste * bool(step) * (torch.arange(len(ACTIONS)) == STOP)
            logs = (core.logits(state[:, own]) + hasty).log_softmax(dim=1)
            actions = logs.exp().multinomial(1)[:, 0]
            likelihood = likelihood.index_add(0, rows, logs[range(len(own)), actions])
            entropy = entropy.index_add(0, rows, -(logs.exp() * logs).sum(dim=1) * (not step))
            if not (own := rows[actions != STOP].tolist()):
                break
            for at, action in zip(own, actions[actions != STOP].tolist(), strict=True):
                taken[at] += ((turn, action),)
            succeeded = torch.tensor([batch[at // ATTEMPTS].after(taken[at])[1] for at in own])
            after = core.observe(actions[actions != STOP], succeeded, state[:, own])
            state = state.index_copy(1, torch.tensor(own), after)
    return taken, likelihood, entropy
