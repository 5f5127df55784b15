"""One workspace's memory: its store, and the indexes that are kept in step with it. One thread uses it."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from jacky_language.sentences import sentences
from jacky_memory.facts.wiki import Wiki
from jacky_memory.forgetting import bags, erasure
from jacky_memory.forgetting.erasure import Loss, Target
from jacky_memory.heads.heads import Heads
from jacky_memory.index.episodes import CONVERSATION_GAP, Episodes
from jacky_memory.index.facts import FactIndex
from jacky_memory.index.ranking import Ranking, Shortlist
from jacky_memory.language.embedder import Embedder
from jacky_memory.language.lexicon import language_of
from jacky_memory.language.sorting import HEALTH, Sorter, sorter_for
from jacky_memory.refusals import Refusal
from jacky_memory.store import self_description
from jacky_memory.store.database import Store
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import GUEST, OWNER, USER, Due, Episode, Fact
from jacky_memory.wordings.phrasebook import Phrasebook

RECENT_TURNS = 1_000

Clock = Callable[[], datetime]
Advance = Callable[[str, Callable[[], Iterable[Path]]], None]
"""Starts a workspace's next epoch, and erases the bags that it is then given."""


@dataclass(frozen=True)
class Erased:
    facts: int = 0
    turns: int = 0


class Workspace:
    def __init__(self, name: str, store: Store, embedder: Embedder | None, clock: Clock, advance: Advance) -> None:
        self._advance = advance
        self.name = name
        self.clock = clock
        self.embedder = embedder
        self.store = store
        self.store.scrub()
        self.knowledge = self.store.knowledge()
        self.heads = Heads(store, embedder)
        self.phrasebook = Phrasebook(store)
        self.last_shortlist: Shortlist | None = None
        self._index: FactIndex | None = None
        self.episodes = Episodes(embedder)
        for number, turn in self.store.all_turns():
            self.episodes.add(number, turn)
        for number, vector in self.store.vectors(embedder.name) if embedder else ():
            self.episodes.set_vector(number, vector)

    @property
    def index(self) -> FactIndex:
        if not self._index or self._index.wiki.knowledge is not self.knowledge:
            self._index = FactIndex(Wiki(self.knowledge), self.embedder, self._index)
        return self._index

    @property
    def wiki(self) -> Wiki:
        return self.index.wiki

    @property
    def sorter(self) -> Sorter:
        return sorter_for(self.embedder)

    @property
    def own_source(self) -> str:
        """Of what comes with no robot's token."""
        return GUEST if self.name.startswith("guest-") else OWNER

    def count_waiting(self) -> int:
        """The turns and facts that extraction has not finished."""
        return self.store.count_unread() + sum(bool(fact.due) for fact in self.knowledge.facts.values())

    def ranking(self, query: str) -> Ranking:
        return Ranking(self.episodes.match(query, self.clock().date()), self.episodes, self.store, self.heads)

    def record(
        self, turns: Iterable[Episode], knowledge: Knowledge | None = None, also: Callable[[], object] = lambda: None
    ) -> int:
        """Keep all of these or none, in one transaction with `also`, and say how many were new."""
        new: dict[str, Episode] = {}
        turns = list(turns)
        kept = {turn.id: turn for turn in self.store.with_ids(turn.id for turn in turns).values()}
        for turn in turns:
            same = kept.get(turn.id) or new.setdefault(turn.id, turn)
            if (same.speaker, same.text) != (turn.speaker, turn.text):
                raise Refusal(f"The id {turn.id[:60]!r} already names another turn. Nothing was kept.")
        numbered: dict[int, Episode] = {}

        def write() -> None:
            numbered.update({self.store.add_turn(turn): turn for turn in new.values()})
            also()

        self.commit(knowledge or self.knowledge, write)
        for number, turn in numbered.items():
            self.episodes.add(number, turn)
        return len(new)

    def embed(self, count: int) -> bool:
        """Embed some of the facts, or else of the newest turns, that have no vector. False if there were none."""
        if self.index.embed(count):
            return True
        turns = self.store.numbered(self.episodes.without_vectors(count))
        if not turns or not self.embedder:
            return False
        vectors = {number: self.embedder(f"{turn.speaker}: {turn.words}") for number, turn in turns.items()}
        with self.store.transaction():
            self.store.add_vectors(vectors)
        for number, vector in vectors.items():
            self.episodes.set_vector(number, vector)
        return True

    def commit(self, knowledge: Knowledge, also: Callable[[], object] = lambda: None) -> None:
        """Write changed knowledge, with a revision of each entry that it changes, in one transaction with `also`."""
        old = self.knowledge
        if knowledge is not old:
            changed = {fact.subject for key, fact in knowledge.facts.items() if old.facts.get(key) is not fact}
            changed |= {name for name, page in knowledge.pages.items() if old.pages.get(name) is not page}
            knowledge.revise(sorted(changed), self.clock())
        with self.store.transaction():
            self.store.write(old, knowledge)
            also()
        if knowledge != old:
            self.knowledge = knowledge

    def before(self, time: datetime, number: float = math.inf) -> Episode | None:
        """The turn before a numbered one, or else the last, if that is of the same conversation."""
        return next((turn for turn in self.store.before(number, 1) if abs(time - turn.time) <= CONVERSATION_GAP), None)

    def own_turns(self) -> list[Episode]:
        """The user's newest turns with Jacky."""
        turns = self.store.before(math.inf, RECENT_TURNS)
        return [turn for turn in turns if turn.speaker == USER and turn.reply]

    def as_typed(self, text: str, subject: str, source: str, speaker: str = USER, category: str = "") -> Fact:
        """A fact that somebody wrote down. With no category given, it gets one only if it is about health."""
        return Fact(
            subject=subject,
            text=text,
            language=language_of(text).code,
            time=self.clock(),
            category=category or (HEALTH if self.sorter.category(text) == HEALTH else ""),
            quote=text,
            source=source,
            speaker=speaker,
            asked=True,
        )

    def remember(self, text: str, source: str, speaker: str, category: str = "") -> list[Fact]:
        """A fact a sentence, kept at once. The model files and compares them when it can."""
        knowledge, now = self.knowledge.copy(), self.clock()
        typed = (sentence.strip() for sentence in sentences(text, language_of(text).code) or [text])
        facts = [
            knowledge.add(
                replace(self.as_typed(sentence, speaker, source, speaker, category), time=now, due=Due.FILING)
            )
            for sentence in dict.fromkeys(typed)
        ]
        self.commit(knowledge)
        return facts

    def loss(self, target: Target, knowledge: Knowledge | None = None) -> Loss:
        loss = erasure.reach(target, knowledge or self.knowledge, self.store, self.episodes.having)
        wordings = [item.line for item in self.phrasebook.items if loss.takes(item)]
        return replace(loss, bags=bags.holding(self.name, loss.is_in), wordings=wordings)

    def forget(self, loss: Loss, knowledge: Knowledge | None = None) -> Erased:
        """Erase from this store and, by the epoch, from every other file that holds conversation text."""
        turn_ids = {turn.id for turn in loss.turns.values()}

        def erase() -> None:
            self.store.erase_turns(loss.turns)
            self.heads.erase(erasure.lesson_test(loss.facts, loss.turns.values(), loss.traces))
            self.phrasebook.erase(loss.takes)
            self_description.erase(self.store, turn_ids, loss.is_in)

        left = erasure.erased(knowledge or self.knowledge, loss.facts, turn_ids, loss.traces)
        self._advance(self.name, lambda: {*loss.bags, *bags.holding(self.name, loss.is_in)})
        self.last_shortlist = None
        self.commit(left, erase)
        self.episodes.drop(loss.turns)
        self.store.scrub()
        return Erased(len(loss.facts), len(loss.turns))
