"""The core: a stack of GRUs that starts from random weights, and the selector that reads its state."""

from dataclasses import asdict, dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pack_sequence

from jacky_common.errors import JackyError
from jacky_core.actions import ACTIONS

FORMAT = 1
WIDTH = 384
"""Of the encoder's vectors."""


@dataclass(frozen=True)
class Size:
    units: int
    layers: int


SIZES = {"small": Size(128, 1), "full": Size(2560, 5)}


class Core(nn.Module):
    """Its state is (layer, episode, unit), and lasts from turn to turn."""

    def __init__(self, size: Size) -> None:
        super().__init__()
        self.size = size
        self.hearing = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, size.units))
        self.outcomes = nn.Embedding(2 * len(ACTIONS), size.units)
        self.recurrent = nn.GRU(size.units, size.units, size.layers)
        self.selector = nn.Linear(size.units, len(ACTIONS))
        nn.init.zeros_(self.selector.weight)  # so that an untrained core chooses at random
        nn.init.zeros_(self.selector.bias)

    def at_rest(self, episodes: int = 1) -> Tensor:
        return torch.zeros(self.size.layers, episodes, self.size.units)

    def hear(self, requests: list[Tensor], state: Tensor) -> Tensor:
        """Each request is a vector a word, and last that of the whole."""
        words = pack_sequence(requests, enforce_sorted=False)
        after: Tensor = self.recurrent(words._replace(data=self.hearing(words.data)), state)[1]
        return after

    def observe(self, actions: Tensor, succeeded: Tensor, state: Tensor) -> Tensor:
        after: Tensor = self.recurrent(self.outcomes(2 * actions + succeeded)[None], state)[1]
        return after

    def logits(self, state: Tensor) -> Tensor:
        """For each episode and action."""
        found: Tensor = self.selector(state[-1])
        return found

    def save(self, file: Path) -> None:
        torch.save({"format": FORMAT, "size": asdict(self.size), "weights": self.state_dict()}, file)


def load(file: Path) -> Core:
    try:
        stored = torch.load(file, weights_only=True)
        core = Core(Size(**stored["size"]))
        core.load_state_dict(stored["weights"])
    except OSError as error:
        raise JackyError(f"{file} cannot be read: {error.strerror}.") from None
    except Exception:  # noqa: BLE001  (on foreign bytes torch raises whatever its parsing runs into)
        raise JackyError(f"{file} holds no core. `python bench/core.py --out FILE` trains one.") from None
    return core
