"""Who has been talked about, so that "she" and "his girlfriend" get a name."""

from collections.abc import Iterable

from jacky_memory.language.lexicon import Language, words_of
from jacky_memory.reading.fields import GENDERS, akin
from jacky_memory.store.records import USER, Fact, State


class Discourse:
    def __init__(self, known: Iterable[Fact]) -> None:
        self.facts: list[Fact] = []
        """What is held true, oldest first."""
        self.before = ""
        """What Jacky, or another speaker, said last."""
        self.unnamed: tuple[str, str] | None = None
        """The owner and the word of a relative whose name is still to come."""
        self.just_said: list[Fact] = []
        self._names: dict[str, str] = {}
        self._genders: dict[str, str] = {}
        self._clauses: list[list[str]] = [[]]
        for fact in known:
            self.learn(fact)

    def learn(self, fact: Fact) -> None:
        for name in filter(None, [fact.subject, fact.role and fact.value]):
            if name != USER:
                self._names.setdefault(name.lower(), name)
                if name.istitle():
                    self._names.setdefault(name.split()[0].lower(), name)
        if fact.role and fact.field in GENDERS:
            self._genders[fact.value] = GENDERS[fact.field]
        if fact.state is not State.SUPERSEDED and not fact.denied:
            self.facts.append(fact)

    def knows(self, name: str) -> bool:
        return name.lower() in self._names

    def name(self, written: str) -> str:
        """A name as it is already kept."""
        return self._names.get(written.lower()) or (written.title() if written.islower() else written)

    def names_in(self, text: str) -> list[str]:
        found = (self._names.get(word) or self._names.get(word.removesuffix("s")) for word in words_of(text))
        return [name for name in found if name and name[0].isupper()]

    def next_clause(self) -> None:
        if self._clauses[-1]:
            self._clauses.append([])

    def mention(self, name: str) -> None:
        if name != USER:
            self._clauses[-1].append(name)

    def meant(self, written: str, speaker: str, language: Language) -> list[str]:
        """Whom a pronoun or a name stands for; nobody if that cannot be told."""
        kind = language.pronouns.get(written.lower())
        if kind is None:
            return [self.name(name) for name in written.split(f" {language.phrases['and']} ")]
        if kind == "speaker":
            return [speaker]
        recent = list(dict.fromkeys(name for names in reversed(self._clauses) for name in reversed(names)))
        if kind in ("both", "anyone"):
            return recent[:2] if kind == "both" else recent[:1]
        for names in reversed(self._clauses):
            if fitting := [name for name in reversed(names) if self._genders.get(name, kind) == kind]:
                feminine = language.grammar.feminine
                best = max(fitting, key=lambda n: (n in self._genders, bool(feminine.search(n)) == (kind == "f")))
                self._genders[best] = kind
                return [best]
        return []

    def owner(self, written: str, speaker: str, language: Language) -> list[str]:
        """The same for "his", "Bob's" and "Bobs"."""
        if "'" in written:
            written = written.rpartition("'")[0]
        elif written.lower() not in language.pronouns and not self.knows(written):
            written = written.removesuffix("s")
        return self.meant(written, speaker, language)

    def relative(self, owner: str, relation: str) -> str | None:
        bonds = [fact for fact in self.facts if fact.subject == owner and fact.role and fact.field in akin(relation)]
        return max(reversed(bonds), key=lambda fact: fact.field == relation).value if bonds else None
