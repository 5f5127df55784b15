"""What the heads learn from."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum, StrEnum

from jacky_memory.refusals import Refusal

MAX_LESSONS = 10_000
"""For each head of a workspace. Beyond it the oldest go."""
MAX_TEXT = 2_000
"""Characters of a text that a lesson keeps and a head reads."""
MAX_ID, MAX_ORIGINS = 500, 100


class Head(StrEnum):
    IMPORTANCE = "importance"  # (request, reply): it is worth remembering
    APPRAISAL = "appraisal"  # (the user's words,): the news is good for them
    REACTION = "reaction"  # (request, reply): the user welcomes the reply
    RELEVANCE = "relevance"  # (request, memory), with the ranker's features: the memory helps the answer
    INTEREST = "interest"  # (topic,): the user wants to go on about it

    @property
    def text_count(self) -> int:
        return 1 if self in (Head.APPRAISAL, Head.INTEREST) else 2


class Authority(IntEnum):
    """Of several lessons about one thing, only that with the highest counts; of equals, the latest."""

    JUDGED = 0  # a guess, such as the language model's
    OBSERVED = 1  # from what the user did next
    STATED = 2  # by the user


@dataclass(frozen=True, kw_only=True)
class Lesson:
    head: Head
    about: str  # names the thing that is labelled, such as a turn's id; it holds no words of the conversation
    source: str  # where the label came from; a lesson replaces one with the same head, `about` and source
    authority: Authority = Authority.OBSERVED
    texts: tuple[str, ...]
    features: tuple[float, ...] = ()  # for relevance: those of a `Candidate`
    label: float  # from 0 (no) to 1 (yes)
    time: datetime  # of the exchange; its date is the lesson's day
    origins: tuple[str, ...] = ()  # ids of the turns and facts that it came from, and is forgotten with

    def __post_init__(self) -> None:
        if len(self.texts) != self.head.text_count:
            raise Refusal(f"A lesson for {self.head} has {self.head.text_count} texts, not {len(self.texts)}.")
        if max(map(len, (self.about, self.source, *self.origins))) > MAX_ID or len(self.origins) > MAX_ORIGINS:
            raise Refusal(f"A lesson has at most {MAX_ORIGINS} origins, and no id of more than {MAX_ID} characters.")
        if not 0 <= self.label <= 1:
            raise Refusal(f"A lesson's label is from 0 to 1, not {self.label}.")
