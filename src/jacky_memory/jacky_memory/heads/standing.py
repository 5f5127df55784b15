"""What is kept of each head from night to night. None of it is text from a conversation."""

from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from jacky_memory.heads.lessons import Head
from jacky_memory.heads.weights import Baselines, Weights

KEPT_VERSIONS = 5
KEPT_NIGHTS = 90


@dataclass(frozen=True, kw_only=True)
class Score:
    """On held-out lessons. An error is the mean squared difference between chance and label."""

    held_out: int
    baseline: str
    baseline_error: float
    error: float
    trust: float


@dataclass(frozen=True, kw_only=True)
class Version:
    number: int
    weights: Weights
    days: tuple[int, ...]  # those it trained on, as ordinals; it is never scored on them
    baselines: Baselines  # fitted on the same lessons
    score: Score  # the latest


@dataclass(frozen=True, kw_only=True)
class Standing:
    versions: tuple[Version, ...] = ()  # oldest first
    chosen: int = 0  # the number of the current version; 0 for none
    last_number: int = 0
    attempt: Score | None = None  # of the last retrain
    why: str = ""  # it is used, or not
    edition: str = ""  # of the lessons at the last night

    @property
    def current(self) -> Version | None:
        return next((version for version in self.versions if version.number == self.chosen), None)

    @property
    def trust(self) -> float:
        return self.current.score.trust if self.current else 0.0


class Decision(StrEnum):
    PROMOTED = "promoted"  # the retrain is the current version now
    DISCARDED = "discarded"  # the retrain, or the day's lessons, lost against the current version
    KEPT = "kept"  # nothing was retrained, and the current version stays
    WAITING = "waiting"  # no version has earned trust
    FAILED = "failed"  # training broke off, and all stays as it was


@dataclass(frozen=True, kw_only=True)
class Outcome:
    name: Head
    decision: Decision
    trust: float  # of the version that is current afterwards
    reason: str


@dataclass(frozen=True)
class Night:
    time: datetime
    heads: tuple[Outcome, ...]

    @property
    def failed(self) -> bool:
        return any(outcome.decision is Decision.FAILED for outcome in self.heads)


@dataclass(frozen=True, kw_only=True)
class Learned:
    """Written as a whole, so that a night's promotions happen together or not at all."""

    embedder: str = ""  # the name of the one that the versions and the lessons' embeddings belong to
    standings: dict[Head, Standing] = field(default_factory=dict)
    nights: tuple[Night, ...] = ()  # oldest first
    last_night: datetime | None = None  # or when the schedule first saw the workspace
    owed: bool = False  # heads were erased, or a run failed: the next does not wait for the night
