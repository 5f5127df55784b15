"""The entries, one a person or thing, and the look-up over them."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rank_bm25 import BM25Okapi

from jacky_memory.facts.fact_list import joined
from jacky_memory.facts.knowledge import Knowledge
from jacky_memory.language.keywords import key_set, stem
from jacky_memory.language.lexicon import language_of, words_of
from jacky_memory.reading.fields import akin
from jacky_memory.store.records import USER, Fact, Page, State

MAX_HOPS = 2
HUB = 12
"""An entry with more links than this is never passed through; nor is the user's, which links to everything."""
_BY_KEYWORDS = 3  # entries
_SUMMARY = 3  # sentences


class _Bm25(BM25Okapi):  # type: ignore[misc]
    def _calc_idf(self, nd: Mapping[str, int]) -> None:
        """The library's own is zero or less for one or two entries."""
        self.idf = {word: math.log(1 + (self.corpus_size - n + 0.5) / (n + 0.5)) for word, n in nd.items()}


@dataclass
class Entry:
    page: Page
    facts: list[Fact] = field(default_factory=list)
    mentions: list[Fact] = field(default_factory=list)
    """Facts of other entries that name this one."""

    @property
    def id(self) -> str:
        return f"entry-{self.page.name}"

    @property
    def summary(self) -> str:
        current = [fact for fact in [*self.facts, *self.mentions] if fact.state is State.CURRENT]
        return self.page.summary or " ".join(text for text, _ in joined(current)[:_SUMMARY])


@dataclass
class Answer:
    """What the wiki has on a request."""

    facts: list[Fact] = field(default_factory=list)
    """Those that the request singles out."""
    background: list[Fact] = field(default_factory=list)
    """More about the entries that it means, nearest first."""
    entries: list[Entry] = field(default_factory=list)
    via: dict[str, Fact] = field(default_factory=dict)
    """For an entry that was asked for as somebody's relative, the link that led to it."""
    related: list[Fact] = field(default_factory=list)
    """Any that shares a keyword with it, best first."""
    particulars: frozenset[str] = frozenset()
    """Its keywords, less those that say who is meant and which field."""
    fields: set[str] = field(default_factory=set)
    """Those that it asks for."""
    only_names: bool = False
    """The request has nothing in it but who is meant."""


class Wiki:
    def __init__(self, knowledge: Knowledge) -> None:
        import networkx  # noqa: PLC0415  (slow to import, and not needed while memory is off)

        self.knowledge = knowledge
        self.entries: dict[str, Entry] = {}
        self.links: networkx.Graph[str] = networkx.Graph()
        facts = [fact for fact in knowledge.facts.values() if fact.state is not State.SUPERSEDED]
        for fact in facts:
            for name in filter(None, [fact.subject, fact.role and fact.value]):
                self.entries.setdefault(name, Entry(knowledge.pages.get(name, Page(name=name))))
            self.entries[fact.subject].facts.append(fact)
        self.links.add_nodes_from(self.entries)
        self._triggers: defaultdict[str, list[tuple[frozenset[str], str]]] = defaultdict(list)
        for name, entry in self.entries.items():
            own = [] if name == USER else [name, name.split()[0]] if name.istitle() else [name]
            for trigger in filter(None, {_stems(trigger) for trigger in [*own, *entry.page.triggers]}):
                self._triggers[min(trigger)].append((trigger, name))
        for fact in facts:
            for name in set(self.triggered(fact.value)) - {fact.subject}:
                self.entries[name].mentions.append(fact)
                self.links.add_edge(fact.subject, name)
        self._order = list(self.entries.values())
        texts = [[entry.page.summary, *(fact.text for fact in entry.facts)] for entry in self._order]
        documents = [["", *(word for text in entry for word in key_set(text))] for entry in texts]
        self._bm25 = _Bm25(documents) if documents else None

    def triggered(self, text: str) -> list[str]:
        """The entries that a text names, also as "Bob's" or "Bobs"."""
        stems = _stems(text)
        found = (pair for word in sorted(stems) for pair in self._triggers.get(word, ()) if pair[0] <= stems)
        sizes = {name: trigger for trigger, name in sorted(found, key=lambda pair: len(pair[0]))}
        return [name for name, trigger in sizes.items() if not any(trigger < other for other in sizes.values())]

    def look_up(self, request: str) -> Answer:
        language = language_of(request)
        words = words_of(request)
        names = self.triggered(request)
        first_person = any(language.pronouns.get(word) == "speaker" for word in words)
        relations = [language.relations[w] for word in words if (w := _singular(word, language.relations))]
        if USER in self.entries and first_person and (not names or language.grammar.kin.search(request)):
            names.append(USER)
        answer = Answer()
        spent = _stems(" ".join(trigger for name in names for trigger in (name, *self.entries[name].page.triggers)))
        for relation in relations[:MAX_HOPS]:
            if bonds := self._bonds(names, relation):
                answer.via.update({bond.value: bond for bond in bonds})
                names = list(dict.fromkeys(bond.value for bond in bonds))
                spent |= {stem(word) for word in words if _singular(word, language.relations)}
        fields = answer.fields = {name for name, asks in language.asks.items() if asks.search(request)}
        topic = key_set(language.grammar.chatter.sub("", request)) - spent
        answer.only_names = bool(names) and not topic and not (fields and names == [USER])
        answer.particulars = topic - {
            stem(word) for word in words if any(language.asks[f].search(word) for f in fields)
        }
        by_keywords = self._by_keywords(topic)
        sharing = (fact for entry in by_keywords for fact in entry.facts if topic & key_set(fact.text))
        answer.related = sorted(sharing, key=lambda fact: -len(topic & key_set(fact.text)))
        answer.entries = [self.entries[name] for name in names] or by_keywords
        about = [fact for entry in answer.entries for fact in entry.facts + entry.mentions]
        about = list({fact.id: fact for fact in about}.values())
        answer.facts = _singled_out(about, names, topic, answer)
        if names:
            singled_out = {fact.id for fact in answer.facts}
            answer.background = [fact for fact in [*about, *self._beyond(names)] if fact.id not in singled_out]
        return answer

    def _bonds(self, names: Iterable[str], relation: str) -> list[Fact]:
        bonds = [f for name in names for f in self.entries[name].facts if f.role and not f.denied]
        return [f for f in bonds if f.field == relation] or [f for f in bonds if f.field in akin(relation)]

    def _by_keywords(self, topic: frozenset[str]) -> list[Entry]:
        if not self._bm25 or not (known := [word for word in topic if word in self._bm25.idf]):
            return []
        scores = self._bm25.get_scores(known)
        return [self._order[at] for at in (-scores).argsort(kind="stable")[:_BY_KEYWORDS] if scores[at] > 0]

    def _beyond(self, names: list[str]) -> list[Fact]:
        """The facts of entries one and two links away."""
        seen, found = set(names), []
        for _ in range(MAX_HOPS):
            through = [name for name in names if name != USER and len(self.links[name]) <= HUB]
            names = sorted({other for name in through for other in self.links[name]} - seen - {USER})
            seen.update(names)
            found += [
                fact for name in names for fact in self.entries[name].facts if fact.value not in seen or fact.role
            ]
        return found


def _singled_out(facts: list[Fact], names: list[str], topic: frozenset[str], answer: Answer) -> list[Fact]:
    """A field that is asked for counts like a keyword, and a word of the value for more."""

    def fit(fact: Fact) -> int:
        shared = topic & key_set(fact.text)
        of_value = answer.particulars & key_set(fact.value)
        asked = fact.field in answer.fields and (fact.subject in names or bool(of_value))
        if not names and 2 * (len(shared) + asked) < len(topic):
            return 0
        return 2 * len(of_value) + (2 if asked else bool(shared))

    fits = [fit(fact) for fact in facts]
    best = max(fits, default=0)
    return [fact for fact, score in zip(facts, fits, strict=True) if score == best > 0]


def _stems(text: str) -> frozenset[str]:
    return frozenset(map(stem, words_of(text)))


def _singular(word: str, known: Mapping[str, str]) -> str:
    return word if word in known else word[:-1] if word[:-1] in known and word[-1] in "sen" else ""
