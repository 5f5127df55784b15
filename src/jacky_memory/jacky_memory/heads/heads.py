"""What one workspace has learned. One thread uses it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from jacky_memory.heads import inputs, retraining
from jacky_memory.heads.lesson_book import LessonBook
from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.heads.retraining import Retrain, Ruling
from jacky_memory.heads.standing import KEPT_NIGHTS, Learned, Night, Outcome, Standing
from jacky_memory.heads.weights import Weights
from jacky_memory.language.embedder import Embedder
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.database import Store

NO_BACKBONE = "The heads need an embedder, and none is loaded."

_NOTE = "learned"
_LEARNED = TypeAdapter(Learned)


@dataclass(frozen=True)
class Plan:
    """A night as it was begun."""

    before: Mapping[Head, Standing]
    steps: Mapping[Head, Retrain | Ruling]


class Heads:
    def __init__(self, store: Store, embedder: Embedder | None) -> None:
        self._store = store
        self._embedder = embedder
        self.lessons = LessonBook(store.db)
        self.learned = _LEARNED.validate_json(store.note(_NOTE) or "{}")
        if embedder and not self.learned.embedder:
            self._keep(replace(self.learned, embedder=embedder.name))
        elif embedder and self.learned.embedder != embedder.name:
            fresh = self._without_versions("Its versions belonged to another embedder.")
            self._keep(replace(fresh, embedder=embedder.name), self.lessons.drop_embeddings)

    def standing(self, head: Head) -> Standing:
        return self.learned.standings.get(head) or Standing()

    def trust(self, head: Head) -> float:
        return self.standing(head).trust if self._embedder else 0.0

    def weights(self, head: Head) -> Weights | None:
        """Only of a trusted head."""
        current = self.standing(head).current
        return current.weights if current and self.trust(head) else None

    def predict(self, head: Head, texts: Sequence[str]) -> float | None:
        """The chance of a yes. Without trust there is none, and nothing is embedded."""
        if (weights := self.weights(head)) and self._embedder:
            return float(weights.chances(inputs.of(head, texts, self._embedder)))
        return None

    def teach(self, lessons: Iterable[Lesson]) -> None:
        """With no embedder, a relevance lesson would hold zeros for its cosines, and mislead the head later."""
        with self._store.transaction():
            self.lessons.add(lesson for lesson in lessons if self._embedder or lesson.head is not Head.RELEVANCE)

    def withdraw(self, head: Head, about: str, source: str) -> None:
        """A lesson that this one outranked counts again."""
        with self._store.transaction():
            self.lessons.remove(head, about, source)

    def erase(self, doomed: Callable[[Lesson], bool]) -> None:
        """Within the caller's transaction. Every version goes: it may have trained on a lesson that is long gone."""
        self.lessons.erase(doomed)
        self.learned = self._without_versions("Its versions were erased, because something was forgotten.")
        self._write(self.learned)

    def embed(self, steps: int = 1) -> bool:
        """Some of the lessons that have no embedding yet. False if there were none."""
        with self._store.transaction():
            return self._embedder is not None and self.lessons.embed(self._embedder, steps * self._embedder.at_once)

    def plan(self) -> Plan:
        before = {head: self.standing(head) for head in Head}
        return Plan(before, {head: self._step(head, standing) for head, standing in before.items()})

    def _step(self, head: Head, standing: Standing) -> Retrain | Ruling:
        if not self._embedder:
            return retraining.unchanged(standing, NO_BACKBONE)
        if (edition := self.lessons.edition(head)) == standing.edition:
            return retraining.unchanged(standing, "There were no new lessons.")
        return retraining.planned(head, self.lessons.embedded(head), replace(standing, edition=edition))

    def adopt(self, plan: Plan, rulings: Mapping[Head, Ruling], now: datetime) -> Night:
        """End a night. The owner's rollback in the meantime has the last word."""
        standings, outcomes = {}, []
        for head, ruling in rulings.items():
            if self.standing(head) != plan.before[head]:
                ruling = retraining.unchanged(self.standing(head), "It was rolled back during the run.")
            standings[head] = ruling.standing
            trust = ruling.standing.trust if self._embedder else 0.0
            outcomes.append(Outcome(name=head, decision=ruling.decision, trust=trust, reason=ruling.reason))
        nights = (*self.learned.nights, Night(now, tuple(outcomes)))[-KEPT_NIGHTS:]
        owed = nights[-1].failed and not (len(nights) > 1 and nights[-2].failed)  # one more try, and then tomorrow
        self._keep(replace(self.learned, standings=standings, nights=nights, last_night=now, owed=owed))
        return nights[-1]

    def begin_schedule(self, now: datetime) -> None:
        self._keep(replace(self.learned, last_night=now))

    def roll_back(self, head: Head, number: int | None = None) -> None:
        """By default to the version before the current one. Version 0 is none at all."""
        standing = self.standing(head)
        numbers = [version.number for version in standing.versions]
        if number is None and not standing.chosen:
            raise Refusal(f"The {head} head has no version in use, so there is none to roll back.", Code.NOT_FOUND)
        if number is None:
            number = max((earlier for earlier in numbers if earlier < standing.chosen), default=0)
        if number and number not in numbers:
            kept = ", ".join(map(str, numbers)) or "none"
            raise Refusal(f"The {head} head has no version {number}; it has {kept}.", Code.NOT_FOUND)
        standing = replace(standing, chosen=number)
        state = retraining.why(standing.current) if standing.current else "No version is in use."
        standing = replace(standing, why=f"Rolled back by hand. {state}")
        self._keep(replace(self.learned, standings={**self.learned.standings, head: standing}))

    def _without_versions(self, why: str) -> Learned:
        old = self.learned.standings
        standings = {
            head: Standing(last_number=s.last_number, why=why if s.versions else "") for head, s in old.items()
        }
        owed = self.learned.owed or any(standing.versions for standing in old.values())
        return replace(self.learned, standings=standings, owed=owed)

    def _keep(self, learned: Learned, also: Callable[[], None] = lambda: None) -> None:
        """On disk first, and only then in use."""
        with self._store.transaction():
            also()
            self._write(learned)
        self.learned = learned

    def _write(self, learned: Learned) -> None:
        self._store.set_note(_NOTE, _LEARNED.dump_json(learned).decode())
