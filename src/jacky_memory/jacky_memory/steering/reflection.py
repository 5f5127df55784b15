"""The night's revision of the self-description, from the last two weeks' turns and lessons."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta

from jacky_memory.asking.questions import Question
from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.steering.exchange import Sequel, is_a_subject
from jacky_memory.steering.observations import INTERRUPTED, RATING
from jacky_memory.steering.wording import wording_of
from jacky_memory.steering.writing import Writing
from jacky_memory.store import self_description
from jacky_memory.store.records import Episode
from jacky_memory.store.self_description import Line
from jacky_memory.workspace import Workspace

SPAN = timedelta(days=14)
KEPT = {"subject": 2, "help": 1}
"""The traits that the model writes, and how many lines each may have."""
OFTEN = 3  # times, and also
BRIEF_SHARE, CAREFUL_SHARE = 0.2, 0.1  # of the turns
_TURNS_READ = 1_000
_FEWEST_FOR_HOURS = 10
_PARTS_OF_DAY = ("night",) * 5 + ("morning",) * 7 + ("afternoon",) * 6 + ("evening",) * 5 + ("night",)


@dataclass(frozen=True)
class Occasion:
    """A turn that went well, for the model to write a line about."""

    trait: str
    turn: Episode

    @property
    def question(self) -> Question:
        return self._writing.question(self.turn.text)

    def line(self, answer: str) -> Line | None:
        sentence = self._writing.sentence(answer)
        return Line(sentence, self.trait, (self.turn.id,)) if sentence else None

    @property
    def _writing(self) -> Writing:
        return wording_of(self.turn.text).writing[self.trait]


@dataclass(frozen=True)
class Retrospect:
    habits: Sequence[Line]
    occasions: Sequence[Occasion]


def look_back(space: Workspace) -> Retrospect:
    since = space.clock() - SPAN
    turns = {turn.id: turn for turn in space.store.before(math.inf, _TURNS_READ) if turn.reply and turn.time > since}
    interest, reaction = (
        [one for one in space.heads.lessons.since(head, since) if one.about in turns]
        for head in (Head.INTEREST, Head.REACTION)
    )
    liked = {
        "subject": [one for one in interest if one.label == 1],
        "help": [one for one in reaction if one.label == 1],
    }
    known = self_description.load(space.store).revisions
    written = {(line.trait, turn) for revision in known for line in revision.lines for turn in line.turns}
    occasions = [
        Occasion(trait, turn)
        for trait, found in liked.items()
        for turn in [turns[one.about] for one in found if is_a_subject(turns[one.about].text)][-1:]
        if (trait, turn.id) not in written
    ]
    return Retrospect(list(_habits(list(turns.values()), reaction)), occasions)


def _habits(turns: Sequence[Episode], reaction: Sequence[Lesson]) -> Iterator[Line]:
    """Counted by code. Each lasts only while the count bears it out."""
    habits = wording_of(" ".join(turn.text[:100] for turn in turns[-20:])).habits
    unwelcome = Counter(one.source for one in reaction if one.label < 0.5)
    if unwelcome[INTERRUPTED] >= max(OFTEN, BRIEF_SHARE * len(turns)):
        yield Line(habits["brief"], "brief")
    if unwelcome[Sequel.CORRECTED] + unwelcome[RATING] >= max(OFTEN, CAREFUL_SHARE * len(turns)):
        yield Line(habits["careful"], "careful")
    for part, count in Counter(_PARTS_OF_DAY[turn.time.hour] for turn in turns).items():
        if count >= _FEWEST_FOR_HOURS and 2 * count > len(turns):
            yield Line(habits[part], "hours")


def revise(space: Workspace, habits: Sequence[Line], written: Sequence[Line]) -> None:
    """It starts from the text as it is now, so an edit made while the model wrote is kept."""
    description = self_description.load(space.store)
    lines = {line.text: line for line in (*description.lines, *written) if line.text not in description.struck}
    own = [line for trait, most in KEPT.items() for line in [x for x in lines.values() if x.trait == trait][-most:]]
    if (revised := description.rewritten([*own, *habits], space.clock())) != description:
        self_description.save(space.store, revised)
