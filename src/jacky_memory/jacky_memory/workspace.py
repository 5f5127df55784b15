"""One workspace's memory: its store, and the indexes that are kept in step with it. One thread uses it."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from pathlib import Path

from jacky_language.dates import absolute
from jacky_language.sentences import sentences
from jacky_memory.facts.knowledge import Knowledge
from jacky_memory.facts.wiki import Wiki
from jacky_memory.forgetting import bags, erasure
from jacky_memory.forgetting.erasure import Loss, Target
from jacky_memory.heads.heads import Heads
from jacky_memory.index.episodes import CONVERSATION_GAP, Episodes
from jacky_memory.language.clauses import asserted, sentence_case
from jacky_memory.language.embedder import Embedder
from jacky_memory.language.lexicon import language_of, words_of
from jacky_memory.reading.reader import Reader
from jacky_memory.recall.ranking import Ranking, Shortlist
from jacky_memory.refusals import Refusal
from jacky_memory.store import self_description
from jacky_memory.store.database import Store
from jacky_memory.store.records import USER, Episode, Fact, State, Statement, Unread, new_id

Clock = Callable[[], datetime]
Advance = Callable[[str, Callable[[], Iterable[Path]]], None]
"""Starts a workspace's next epoch, and erases the bags that it is then given."""

CONTEXT = 6
"""Turns that are read again before a new one, for its pronouns and for the question that it answers."""
BATCH = 50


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
        self.last_shortlist: Shortlist | None = None
        self.episodes = Episodes(embedder)
        for number, turn in self.store.all_turns():
            self.episodes.add(number, turn)
        for number, vector in self.store.vectors(embedder.name) if embedder else ():
            self.episodes.set_vector(number, vector)

    @cached_property
    def wiki(self) -> Wiki:
        return Wiki(self.knowledge)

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
        """Embed some of the newest turns that have no vector. False if there were none."""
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
            vars(self).pop("wiki", None)

    def read(self, at_least: Unread = Unread.RECORDED) -> int:
        """Extract from a batch of unread turns all that code can, and say how many turns that was."""
        if turns := self.store.unread(Unread.LIVE, BATCH) or self.store.unread(at_least, BATCH):
            self.commit(self._after(turns), lambda: self.store.mark_read(turns))
        return len(turns)

    def catch_up(self) -> None:
        while self.read(Unread.LIVE):
            pass

    def preview(self) -> Wiki:
        """The wiki as it will be once the live turns are read, so that a fresh correction holds at once."""
        knowledge = self._after(self.store.unread(Unread.LIVE, BATCH))
        return self.wiki if knowledge == self.knowledge else Wiki(knowledge)

    def context(self, time: datetime, number: float = math.inf) -> list[Episode]:
        """The last turns of the conversation that a turn belongs to."""
        context: list[Episode] = []
        for turn in reversed(self.store.before(number, CONTEXT)):
            if abs((context[0].time if context else time) - turn.time) > CONVERSATION_GAP:
                break
            context.insert(0, turn)
        return context

    def reader(self, knowledge: Knowledge, time: datetime, number: float = math.inf) -> Reader:
        reader = Reader(knowledge.facts.values())
        for turn in self.context(time, number):
            reader.read(turn)
        return reader.holding(knowledge.facts.values())

    def _after(self, turns: Mapping[int, Episode]) -> Knowledge:
        knowledge = self.knowledge.copy()
        reader = Reader(())
        for number, turn in turns.items():
            if (last := turns.get(number - 1)) is None or abs(turn.time - last.time) > CONVERSATION_GAP:
                reader = self.reader(knowledge, turn.time, number)
            for statement in reader.holding(knowledge.facts.values()).read(turn):
                if statement.fact.quote in turn.text:
                    knowledge.settle(statement)
        return knowledge

    def statements(self, text: str, subject: str = "", *, in_conversation: bool = False) -> Iterator[Statement]:
        """What a text states that is meant to be kept. A sentence that cannot be read is kept as it stands."""
        turn, language = Episode(id=new_id("turn"), text=text, time=self.clock()), language_of(text)
        found = self.reader(self.knowledge, turn.time, math.inf if in_conversation else 0).read(turn)
        for sentence in dict.fromkeys(sentences(text, language.code) or [text]):
            own = [statement for statement in found if statement.fact.quote == sentence]
            guessed = {statement.fact.subject for statement in own if statement.fact.state is State.DOUBTFUL}
            if own and not (subject and guessed - {subject}):  # in the user's list, "Likes cats" is not about "Likes"
                # Only a sentence that says several things, corrects, or needs its context is reworded.
                points = {*map(language.pronouns.get, words_of(sentence))} - {None, "speaker"}
                as_typed = not (in_conversation or own[1:] or own[0].replaces or points)
                for each in own:
                    words = sentence if as_typed else each.fact.text
                    yield replace(each, fact=replace(each.fact, text=words, state=State.CURRENT, turns=(), asked=True))
            elif words := asserted(sentence, language) if in_conversation else sentence:
                words = absolute(words, turn.time.date(), language.code) if in_conversation else words
                about = subject or next(iter(self.wiki.triggered(sentence)), USER)
                fact = Fact(subject=about, field="", value=words, text=words, language=language.code, time=turn.time)
                fact = replace(
                    fact, text=sentence_case(words) if in_conversation else words, quote=sentence, asked=True
                )
                yield self._labelled(fact, turn) if language.verb.match(words) else Statement(fact)

    def _labelled(self, fact: Fact, turn: Episode) -> Statement:
        """ "Lives in Hamburg" keeps its words, and gets the field and value that it has with a subject in front."""
        read = Reader(()).read(replace(turn, text=f"Someone {fact.text[0].lower()}{fact.text[1:]}"))
        if len(read) != 1 or (found := read[0].fact).state is State.DOUBTFUL:
            return Statement(fact)
        return Statement(replace(fact, field=found.field, value=found.value, denied=found.denied), read[0].sole)

    def remember(self, statements: Iterable[Statement], category: str = "") -> list[Fact]:
        knowledge = self.knowledge.copy()
        facts = [knowledge.settle(statement) for statement in statements]
        for fact in facts if category else ():
            knowledge.put(replace(knowledge.facts[fact.id], category=category))
        self.commit(knowledge)
        return facts

    def loss(self, target: Target, knowledge: Knowledge | None = None) -> Loss:
        loss = erasure.reach(target, knowledge or self.knowledge, self.store, self.episodes.having)
        return replace(loss, bags=bags.holding(self.name, loss.is_in))

    def forget(self, loss: Loss, knowledge: Knowledge | None = None) -> Erased:
        """Erase from this store and, by the epoch, from every other file that holds conversation text."""
        turn_ids = {turn.id for turn in loss.turns.values()}

        def erase() -> None:
            self.store.erase_turns(loss.turns)
            self.heads.erase(erasure.lesson_test(loss.facts, loss.turns.values(), loss.traces))
            self_description.erase(self.store, turn_ids, loss.traces)

        left = erasure.erased(knowledge or self.knowledge, loss.facts, turn_ids, loss.traces)
        self._advance(self.name, lambda: {*loss.bags, *bags.holding(self.name, loss.is_in)})
        self.last_shortlist = None
        self.commit(left, erase)
        self.episodes.drop(loss.turns)
        self.store.scrub()
        return Erased(len(loss.facts), len(loss.turns))
