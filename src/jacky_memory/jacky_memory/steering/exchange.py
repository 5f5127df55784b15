"""A finished turn as a source of lessons, and what the user did next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from jacky_common.files import forgetting
from jacky_common.wordings import Wording
from jacky_language.sentences import sentences
from jacky_memory.language.embedder import Embedder
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of
from jacky_memory.steering.wording import wording_of, wordings

MAX_READ = 1_000  # characters of a turn in which cues are looked for
SHORT_ANSWER = 3  # words


@dataclass(frozen=True, kw_only=True)
class Exchange:
    """See `jacky_msgs/msg/Turn`."""

    turn_id: str
    workspace: str
    epoch: int
    time: datetime
    request: str
    said: str
    direct: bool = True
    source: str = ""
    transcript_id: str = ""
    interrupted: bool = False
    failed: bool = False
    tools: Sequence[str] = ()  # those that were called
    only_calls: bool = False  # the plan had nothing in it but calls
    lessons: Sequence[Wording] = ()
    unabridged: str = ""  # of a reply that was cut off: all that the model had written

    @property
    def id(self) -> str:
        return episode_id(self.turn_id)

    @property
    def reply(self) -> str:
        """A head that saw only the part before an interruption would learn that short replies are unwelcome."""
        return self.unabridged or self.said

    def is_current(self) -> bool:
        return self.epoch == forgetting.epoch(self.workspace)


class Sequel(StrEnum):
    """What the user's next words do. Each is also the source of a lesson."""

    THANKED = "thanked"
    CORRECTED = "corrected"
    ASKED_ON = "asked_on"
    CHANGED_SUBJECT = "changed_subject"


def episode_id(turn_id: str) -> str:
    return f"turn-{turn_id}"


def statements(words: str) -> list[str]:
    """Their sentences that are no questions."""
    language = language_of(words := words[:MAX_READ])
    return [sentence for sentence in sentences(words, language.code) if not sentence.rstrip().endswith("?")]


def is_a_subject(words: str) -> bool:
    """There is something to go on about: they are more than a greeting, or a word on the last reply."""
    return len(key_set(words[:MAX_READ])) >= 2 and _cued(words, "") not in (Sequel.THANKED, Sequel.CORRECTED)


def sequel(request: str, reply: str, then: str, embedder: Embedder | None) -> Sequel | None:
    """None where the words show nothing, as "Okay" does."""
    if cued := _cued(then, reply):
        return cued
    request, reply, then = request[:MAX_READ], reply[-MAX_READ:], then[:MAX_READ]
    if key_set(then) & key_set(f"{request} {reply}"):
        return Sequel.ASKED_ON
    if embedder and embedder(f"{request} {reply}") @ embedder(then) >= embedder.thresholds.same_subject:
        return Sequel.ASKED_ON
    if reply.endswith("?") and statements(then):  # a longer one may answer in other words, or dodge
        return Sequel.ASKED_ON if len(then.split()) <= SHORT_ANSWER else None
    return Sequel.CHANGED_SUBJECT if key_set(then) and len(then.split()) > 2 else None


def _cued(words: str, reply: str) -> Sequel | None:
    words = words[:MAX_READ].strip().replace("’", "'")
    every = [wording.cues for wording in wordings().values()]  # "Danke" is too short to tell its language by
    if any(c.correction.search(words) or (c.contradiction.search(words) and not reply.endswith("?")) for c in every):
        return Sequel.CORRECTED
    if any(cues.thanks.search(words) for cues in every):
        return Sequel.THANKED
    if any(cues.new_subject.search(words) for cues in every):
        return Sequel.CHANGED_SUBJECT
    return Sequel.ASKED_ON if wording_of(f"{reply[-MAX_READ:]} {words}").cues.goes_on.search(words) else None
