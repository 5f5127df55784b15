"""The entries, one a person or thing, with their triggers and links."""

from collections import defaultdict
from dataclasses import dataclass, field

from jacky_language.dates import absolute
from jacky_memory.language.keywords import key_set, stems
from jacky_memory.language.lexicon import in_first_person, named
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import USER, Fact, Page, State

_SUMMARY = 3  # sentences


@dataclass
class Entry:
    page: Page
    facts: list[Fact] = field(default_factory=list)
    mentions: list[Fact] = field(default_factory=list)
    """Facts of other entries that name this one."""
    links: set[str] = field(default_factory=set)

    @property
    def id(self) -> str:
        return f"entry-{self.page.name}"

    @property
    def triggers(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.page.called, self.page.role, *self.page.triggers])))


class Wiki:
    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.entries: dict[str, Entry] = {}
        facts = knowledge.having(State.CURRENT)
        for fact in facts:
            for name in filter(None, [fact.subject, fact.introduces]):
                self.entries.setdefault(name, Entry(knowledge.page(name)))
            self.entries[fact.subject].facts.append(fact)
        self._triggers: defaultdict[str, list[tuple[frozenset[str], str]]] = defaultdict(list)
        for name, entry in self.entries.items():
            called = entry.page.called
            own = [called, called.split()[0] if called.istitle() else "", f"{called} {entry.page.role}"]
            for trigger in filter(None, map(stems, [*own, *entry.triggers] if name != USER else entry.page.triggers)):
                self._triggers[min(trigger)].append((trigger, name))
        for fact in facts:
            own_name = self.entries[fact.subject].page.called
            for entry in map(self.entries.__getitem__, self._called_in(fact.text)):
                if entry.page.called != own_name:  # a namesake is no link
                    entry.mentions.append(fact)
                    entry.links.add(fact.subject)
                    self.entries[fact.subject].links.add(entry.page.name)

    def triggered(self, text: str) -> list[str]:
        """The entries that a text names, also as "Bob's" or "Bobs". "My brother Tom" is not the other Tom."""
        sizes = self._matches(text)
        return [name for name, trigger in sizes.items() if not any(trigger < other for other in sizes.values())]

    def _called_in(self, text: str) -> set[str]:
        """Also the Bob of "Bob's girlfriend"."""
        meant = self.triggered(text)
        names = {self.entries[name].page.called for name in meant}
        return {*meant, *(name for name in self._matches(text) if self.entries[name].page.called not in names)}

    def _matches(self, text: str) -> dict[str, frozenset[str]]:
        """Each entry's longest trigger in the text."""
        said = stems(text)
        found = (pair for word in sorted(said) for pair in self._triggers.get(word, ()) if pair[0] <= said)
        return {name: trigger for trigger, name in sorted(found, key=lambda pair: len(pair[0]))}

    def summary(self, entry: Entry) -> str:
        """The owner's, or else the model's, or else the first facts."""
        digests = [digest.text for digest in self.knowledge.digests(entry.page.name) if entry.page.name != USER]
        first = (fact.text for fact in [*entry.facts, *entry.mentions][:_SUMMARY])
        return entry.page.summary or "".join(digests[:1]) or " ".join(first)

    def standing_alone(self, fact: Fact) -> str:
        """With who is meant, where the sentence does not say: "Alice (Bob's girlfriend) likes jazz."."""
        page = self.knowledge.page(fact.subject)
        if fact.subject in (USER, fact.speaker):
            return fact.text
        role = "" if key_set(page.role) <= key_set(fact.text) else f" ({page.role})"
        if page.called in fact.text:
            return fact.text.replace(page.called, page.called + role, 1)
        return f"{page.called}{role}: {fact.text}"

    def worded(self, fact: Fact) -> str:
        """For a prompt. Own words are quoted, so that the model knows whose "I" and which "tomorrow" it is."""
        text, language = self.standing_alone(fact), named(fact.language)
        if fact.is_verbatim and absolute(fact.text, fact.time.date(), language.code) != fact.text:
            return language.quoted("said", fact.speaker, text, fact.time.date())
        return language.quoted("says", fact.speaker, text, fact.time.date()) if in_first_person(text) else text
