"""Training a head from scratch, on the frozen backbone. Only the trainer's process imports it.

A head is one linear layer and a sigmoid, fitted in two steps with no learning rate and no randomness. A ridge probe
turns the backbone's vector into one number. A logistic regression then weighs that number against the plain inputs.
It sees the probe's output only for lessons that the probe was not fitted on, so a probe that has merely memorised its
lessons gets no weight, and the head falls back to what the plain inputs can do.
"""

import torch
from torch import Tensor

from jacky_memory.heads.weights import Baselines, Task, Trained, Weights

PROBE_RIDGE = 2.0  # for unit vectors
FOLDS = 4
RIDGE = 2.0  # for each standardised input
STEPS, TOLERANCE = 25, 1e-3  # of Newton's method

_FAINT = 0.01  # the ridge of a bias or a baseline: it only keeps the solution finite


@torch.inference_mode()
def train(task: Task) -> Trained:
    inputs, labels = torch.from_numpy(task.inputs), torch.from_numpy(task.labels)
    plain, vectors = inputs[:, : task.plain], inputs[:, task.plain :]
    if vectors.shape[1]:
        probe, unseen = _probe(vectors, labels)
        *slopes, say, bias = _logistic(torch.column_stack([plain, unseen])[None], labels, RIDGE)[0].tolist()
        say = max(say, 0.0)  # a probe that is worse than nothing is noise, and no oracle to be read backwards
        head = Weights((*slopes, *(say * probe).tolist()), bias - say * float(vectors.mean(dim=0) @ probe))
    else:  # many plain inputs, which largely repeat each other
        *slopes, bias = _logistic(plain[None], labels, RIDGE * task.plain)[0].tolist()
        head = Weights(tuple(slopes), bias)
    return Trained(head, _baselines(plain, labels, task.rules))


def _baselines(plain: Tensor, labels: Tensor, columns: tuple[int, ...]) -> Baselines:
    fitted = zip(columns, _logistic(plain[:, columns].T[:, :, None], labels, _FAINT).tolist(), strict=True)
    rules = {column: Weights((0.0,) * column + (slope,), bias) for column, (slope, bias) in fitted}
    return Baselines(Weights((), float(labels.mean().logit(eps=1e-6))), rules)


def _probe(vectors: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Its slopes, and for each lesson its output when fitted without that lesson's stretch of days."""
    folds = (vectors - vectors.mean(dim=0)).tensor_split(FOLDS)
    grams = [fold.T @ fold for fold in folds]
    moments = [fold.T @ own for fold, own in zip(folds, (labels - labels.mean()).tensor_split(FOLDS), strict=True)]
    gram, moment = sum(grams, PROBE_RIDGE * torch.eye(vectors.shape[1])), torch.stack(moments).sum(dim=0)
    probes = [
        torch.cholesky_solve((moment - own_moment)[:, None], torch.linalg.cholesky(gram - own_gram))[:, 0]
        for own_gram, own_moment in zip(grams, moments, strict=True)
    ]
    return torch.stack(probes).mean(dim=0), torch.cat([fold @ probe for fold, probe in zip(folds, probes, strict=True)])


def _logistic(inputs: Tensor, labels: Tensor, ridge: float) -> Tensor:
    """Several regressions at once: from (regression, lesson, input) to (regression, each slope and then the bias)."""
    inputs, labels = inputs.double(), labels.double()[:, None]
    mean, spread = inputs.mean(dim=1, keepdim=True), inputs.std(dim=1, keepdim=True)
    spread = spread.where(spread > 1e-6, torch.inf)  # an input that never varied gets no slope
    rows = torch.nn.functional.pad((inputs - mean) / spread, (0, 1), value=1.0)
    penalty = torch.tensor([ridge] * inputs.shape[2] + [_FAINT], dtype=torch.float64).diag()
    weights = rows.new_zeros(len(rows), rows.shape[2], 1)
    for _ in range(STEPS):
        chances = torch.sigmoid(rows @ weights)
        curvature = rows.mT @ (rows * (chances * (1 - chances))) + penalty
        step = torch.linalg.solve(curvature, rows.mT @ (chances - labels) + penalty @ weights)
        size = float(step.abs().max())
        weights -= step / max(size, 1.0)  # a full step can overshoot where one label is rare
        if size < TOLERANCE:
            break
    slopes = weights[:, :-1, 0] / spread[:, 0]
    return torch.column_stack([slopes, weights[:, -1, 0] - (slopes * mean[:, 0]).sum(dim=1)])
