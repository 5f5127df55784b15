"""Facts and entries, and the rules by which a new statement changes them."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from jacky_memory.language.keywords import key_set, stem
from jacky_memory.language.lexicon import named, words_of
from jacky_memory.reading.fields import COUPLES, SINGLE_VALUED, withdraws
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import Fact, Page, Revision, State, Statement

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

    def settle(self, statement: Statement) -> Fact:
        """Take a statement in. What was said last holds, in whatever order the statements arrive."""
        new = statement.fact
        self.facts.pop(new.id, None)
        others = [f for f in self.facts.values() if f.subject == new.subject and f.state is not State.SUPERSEDED]
        if same := next((fact for fact in others if _says_the_same(fact, new)), None):
            others.remove(same)
            new = replace(
                same,
                time=max(same.time, new.time),
                turns=tuple(dict.fromkeys(same.turns + new.turns)),
                quote=same.quote or new.quote,
                asked=same.asked or new.asked,
                state=new.state if same.state is State.DOUBTFUL else same.state,
            )
        if new.denied and any(_same_field(fact, new) and _same_value(fact, new) for fact in others):
            statement = replace(statement, replaces="")  # not green tea is not no tea
        rivals = [fact for fact in others if contradicts(statement, fact)]
        later = [fact for fact in rivals if fact.time > new.time]
        for fact in rivals:
            if fact not in later:
                self.put(replace(fact, state=State.SUPERSEDED, superseded_by=new.id))
        if rivals and new.state is State.DOUBTFUL:  # a correction is never left to the model to drop
            new = replace(new, state=State.CURRENT)
        sole = statement.sole
        if new.denied and rivals and rivals[0].field in SINGLE_VALUED:  # "is not in Hamburg" is about the home
            new, sole = replace(new, field=rivals[0].field, value=rivals[0].value), True
        if new.denied and sole:  # beside "lives in Bremen", "not in Hamburg" only misleads
            later += [fact for fact in others if fact.field == new.field and not fact.denied and fact not in rivals]
        return self.put(replace(new, state=State.SUPERSEDED, superseded_by=later[-1].id) if later else new)

    def write_down(self, fact: Fact) -> Fact:
        """Add a line of a list. It takes the place of nothing, and one that is there already is left as it is."""
        known = (old for old in self.having(State.CURRENT, fact.subject) if old.text.split() == fact.text.split())
        return next(known, None) or self.put(fact)

    def adopt(self, fact: Fact) -> None:
        """Take in a fact from an archive, as it is unless it meets one of this memory's own."""
        if fact.state is State.SUPERSEDED:
            self.put(fact)
        elif fact.asked:
            self.write_down(fact)
        else:
            self.settle(Statement(fact, sole=fact.field in SINGLE_VALUED))

    def revise(self, subjects: Iterable[str], now: datetime) -> None:
        """Add a revision to each of these entries that differs from its last."""
        for name in subjects:
            page = self.pages.get(name, Page(name=name))
            facts = tuple(fact.id for fact in self.having(State.CURRENT, name))
            last = page.revisions[-1] if page.revisions else Revision(number=0, time=now, facts=())
            new = replace(last, facts=facts, summary=page.summary, triggers=page.triggers)
            if new != last:
                revisions = (*page.revisions, replace(new, number=last.number + 1, time=now))
                self.pages[name] = replace(page, revisions=revisions[-KEPT_REVISIONS:])

    def restore(self, name: str, number: int, now: datetime) -> None:
        page = self.pages.get(name, Page(name=name))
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


def _same_field(one: Fact, other: Fact) -> bool:
    return one.field == other.field or {one.field, other.field} <= COUPLES


def _same_value(one: Fact, other: Fact) -> bool:
    return (key_set(one.value) or one.value) == (key_set(other.value) or other.value)


def _says_the_same(old: Fact, new: Fact) -> bool:
    """By every word: "before lunch" and "after lunch" have the same keywords."""
    one, other = ([stem(word) for word in words_of(fact.value)] for fact in (old, new))
    return old.text == new.text or (old.field == new.field and old.denied == new.denied and one == other)


def contradicts(statement: Statement, old: Fact) -> bool:
    new = statement.fact
    if not old.denied and withdraws(statement.replaces, old) and (new.denied or not _same_value(old, new)):
        return True
    if _same_value(old, new):
        opposite = {old.field, new.field} == {"likes", "dislikes"} and not (old.denied or new.denied)
        return opposite or (_same_field(old, new) and old.denied != new.denied) or _renames(old, new)
    if not statement.sole or new.denied or not _same_field(old, new):
        return False
    # "In a small flat" adds to "in Hamburg"; only a place takes the place of a place.
    return new.field != "home" or old.denied or _names_a_place(old) == _names_a_place(new)


def _names_a_place(fact: Fact) -> bool:
    return not named(fact.language).grammar.vague_place.fullmatch(fact.value)


def _renames(old: Fact, new: Fact) -> bool:
    """The girlfriend is now the wife."""
    return old.field != new.field and _same_field(old, new)
