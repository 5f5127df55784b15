"""The models, as the steps of one plan use them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from jacky_cortex.understanding.advisers import Adviser
from jacky_cortex.understanding.asides import Asides
from jacky_cortex.understanding.ranking import Ranking
from jacky_cortex.understanding.reading import Reading
from jacky_cortex.understanding.usage import Usage


@dataclass(frozen=True)
class Models:
    read: Callable[[str], Reading]
    rank: Callable[[str], Ranking]
    usages: Mapping[str, Usage]
    """By the tool's name."""
    adviser: Adviser
    asides: Asides
