"""Trains the backbone's adapter together with the heads. Only the trainer's process imports it.

The adapter is a hidden layer that all heads share. Each head also feeds it its plain inputs, which is all that
relevance has. The newest lessons are kept back to tell when to stop.
"""

from collections.abc import Sequence
from dataclasses import replace

import torch
from torch import Tensor, nn

from jacky_memory.heads.weights import Adapter, Task, Trained, Weights
from jacky_memory.learning import training

UNITS = 16
MAX_STEPS, PATIENCE = 200, 8
RATE, DECAY = 0.01, 0.5
KEPT_BACK = 0.2
MIN_LESSONS = 50
_DIGITS = 5


def train_all(tasks: Sequence[Task]) -> list[Trained]:
    """Each head on the frozen backbone and, where it has lessons enough, on the adapted one."""
    enough = [task for task in tasks if task.shared >= MIN_LESSONS]
    adapted = iter(_adapted(enough) if enough else ())
    return [
        replace(training.train(task), adapted=next(adapted) if task.shared >= MIN_LESSONS else None) for task in tasks
    ]


class _Head(nn.Module):
    def __init__(self, task: Task, shared: nn.Parameter) -> None:
        super().__init__()
        inputs, self.labels = torch.from_numpy(task.inputs[: task.shared]), torch.from_numpy(task.labels[: task.shared])
        self.mean, spread = inputs.mean(dim=0), inputs.std(dim=0)
        self.scale = torch.where(spread > 1e-6, 1 / spread, 0)
        self.scale[task.plain :] = 1 / spread[task.plain :].norm().clamp(min=1e-6)  # the vector as a whole
        self.inputs, self.fitted = (inputs - self.mean) * self.scale, round(task.shared * (1 - KEPT_BACK))
        self.shared = shared if inputs.shape[1] > task.plain else None
        self.own = nn.Parameter(torch.randn(task.plain, UNITS) / task.plain**0.5 / 2)
        self.slopes, self.say = nn.Parameter(torch.zeros(inputs.shape[1])), nn.Parameter(torch.zeros(UNITS))
        self.offsets, self.bias = nn.Parameter(torch.zeros(UNITS)), nn.Parameter(self.labels.mean().logit(eps=1e-3))

    @property
    def layer(self) -> Tensor:
        return self.own if self.shared is None else torch.cat([self.own, self.shared])

    def losses(self) -> tuple[Tensor, float]:
        """On the lessons that it is fitted to, and on those kept back."""
        logits = self.inputs @ self.slopes + torch.tanh(self.inputs @ self.layer + self.offsets) @ self.say + self.bias
        each = nn.functional.binary_cross_entropy_with_logits(logits, self.labels, reduction="none")
        return each[: self.fitted].mean(), float(each[self.fitted :].mean().detach())

    @torch.no_grad()
    def served(self) -> Tensor:
        """For inputs as they are stored. A row a unit, and last the head's own slopes and bias."""
        slopes = torch.column_stack([self.layer, self.slopes]).T * self.scale
        biases = torch.cat([self.offsets, self.bias[None]]) - slopes @ self.mean
        return torch.column_stack([slopes, biases, nn.functional.pad(self.say, (0, 1))])


def _adapted(tasks: Sequence[Task]) -> list[Weights]:
    torch.manual_seed(0)
    shared = nn.Parameter(torch.randn(max(task.inputs.shape[1] - task.plain for task in tasks), UNITS) / 2)
    heads = [_Head(task, shared) for task in tasks]
    optimiser = torch.optim.AdamW(nn.ModuleList(heads).parameters(), RATE, weight_decay=DECAY)
    best = [(torch.inf, 0, head.served()) for head in heads]
    for step in range(MAX_STEPS):
        losses = [head.losses() for head in heads]
        best = [
            (loss, step, head.served()) if loss < so_far[0] else so_far
            for head, (_, loss), so_far in zip(heads, losses, best, strict=True)
        ]
        if step > max(at for _, at, _ in best) + PATIENCE:
            break
        optimiser.zero_grad()
        torch.autograd.backward([fitted for fitted, _ in losses])
        optimiser.step()
    return [_as_weights(table) for _, _, table in best]


def _as_weights(table: Tensor) -> Weights:
    *units, (*slopes, bias, _) = (tuple(round(value, _DIGITS) for value in row) for row in table.tolist())
    return Weights(tuple(slopes), bias, Adapter(tuple(units)))
