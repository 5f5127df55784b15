"""Takes the voice encoder's weights out of its makers' checkpoint, so that the listener needs no torch."""

from pathlib import Path

import numpy as np
import torch


def convert(sources: Path, out: Path) -> None:
    weights = torch.load(sources / "pretrained.pt", map_location="cpu", weights_only=True)["model_state"]
    np.savez(out / "weights.npz", **{name: values.numpy() for name, values in weights.items()})
