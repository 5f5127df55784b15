"""A workspace's facts and entries, with their revisions."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import named
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import Digest, Due, Fact, Page, Revision, State

KEPT_REVISIONS = 5


@dataclass
class Knowledge:
    """Change a `copy`, and let it take the original's place once it is on disk."""

    facts: dict[str, Fact] = field(default_factory=dict)
    pages: dict[str, Page] = field(default_factory=dict)

    def copy(self) -> "Knowledge":
        return Knowledge(dict(self.facts), dict(self.pages))

    def having(self, state: State, subject: str | None = None) -> list[Fact]:
        return [fact for fact in self.facts.values() if fact.state is state and subject in (None, fact.subject)]

    def put(self, fact: Fact) -> Fact:
        self.facts[fact.id] = fact
        return fact

    def add(self, new: Fact) -> Fact:
        """It takes the place of nothing. Said again in the same words, a fact only gets the newer time and turns."""
        if not (same := self._same_as(new)):
            return self.put(new)
        turns, quote = tuple(dict.fromkeys(same.turns + new.turns)), same.quote or new.quote
        time, due = max(same.time, new.time), same.due or Due.COMPARISON
        return self.put(replace(same, time=time, turns=turns, quote=quote, asked=same.asked or new.asked, due=due))

    def write_down(self, line: Fact) -> Fact:
        """Add a line of a list. One that is there already is left as it is."""
        return self._same_as(line) or self.put(line)

    def supersede(self, old: Fact, new: Fact) -> None:
        self.put(replace(self.facts[old.id], state=State.SUPERSEDED, superseded_by=new.id, due=Due.NOTHING))

    def digests(self, name: str) -> list[Digest]:
        """Those of an entry that still hold."""
        current = {fact.id for fact in self.having(State.CURRENT, name)}
        return [digest for digest in self.page(name).digests if current.issuperset(digest.facts)]

    def page(self, name: str) -> Page:
        return self.pages.get(name) or Page(name=name)

    def who(self, fact: Fact) -> frozenset[str]:
        """The keywords that only say whom it is about."""
        page = self.page(fact.subject)
        return key_set(f"{page.name} {page.role} {fact.speaker} {named(fact.language).phrases['user']}")

    def _same_as(self, new: Fact) -> Fact | None:
        said = (new.subject, new.text.split())
        return next((old for old in self.having(State.CURRENT) if (old.subject, old.text.split()) == said), None)

    def revise(self, subjects: Iterable[str], now: datetime) -> None:
        """Add a revision to each of these entries that differs from its last."""
        for name in subjects:
            page = self.page(name)
            current = self.having(State.CURRENT, name)
            if any(fact.due and not fact.asked for fact in current):  # it may yet move, or outdate another
                continue
            facts = tuple(fact.id for fact in current)
            last = page.revisions[-1] if page.revisions else Revision(number=0, time=now, facts=())
            new = replace(last, facts=facts, summary=page.summary, triggers=page.triggers)
            if new != last:
                revisions = (*page.revisions, replace(new, number=last.number + 1, time=now))
                self.pages[name] = replace(page, revisions=revisions[-KEPT_REVISIONS:])

    def restore(self, name: str, number: int, now: datetime) -> None:
        page = self.page(name)
        revision = next((revision for revision in page.revisions if revision.number == number), None)
        if revision is None:
            kept = ", ".join(str(revision.number) for revision in page.revisions) or "none"
            raise Refusal(f"That entry has no revision {number}; it has {kept}.", Code.NOT_FOUND)
        for fact in self.having(State.CURRENT, name):
            if fact.id not in revision.facts:
                self.put(replace(fact, state=State.SUPERSEDED))
        for fact in self.having(State.SUPERSEDED, name):
            if fact.id in revision.facts:
                self.put(replace(fact, state=State.CURRENT, superseded_by="", time=now))
        self.pages[name] = replace(page, summary=revision.summary, triggers=revision.triggers)
