"""The index over a workspace's current facts: by keywords, by meaning, and by whom a query names."""

import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from jacky_memory.facts.wiki import Wiki
from jacky_memory.language.embedder import Embedder, Thresholds, Vector
from jacky_memory.language.keywords import key_set, topic_of
from jacky_memory.language.lexicon import named
from jacky_memory.store.records import Due, Fact, State

KEYWORDS, NAMED = 0.4, 0.15
"""Added to the cosine: for having all of a query's keywords, and for being about someone whom it names."""
MOST = 0.5  # of the keywords, by their rarity
_STEM = 5  # letters
_AT_ONCE = 64
"""Facts with no vector yet that a query waits for. The older ones are found by keywords until they have one."""


@dataclass(frozen=True)
class Fit:
    fact: Fact
    score: float
    cosine: float
    coverage: float  # the share of the query's keywords that it has
    bears: bool  # on the query; otherwise it only shares a word


class FactIndex:
    def __init__(self, wiki: Wiki, embedder: Embedder | None, earlier: "FactIndex | None" = None) -> None:
        """Vectors are kept in RAM alone, and handed on from the `earlier` index."""
        self.wiki = wiki
        self._embedder = embedder
        self._thresholds = embedder.thresholds if embedder else Thresholds()
        self._facts = wiki.knowledge.having(State.CURRENT)
        self._texts = [self._searched(fact) for fact in self._facts]
        known = earlier._vectors if earlier else {}
        self._vectors: dict[str, Vector] = {text: known[text] for text in self._texts if text in known}
        self._rows: defaultdict[str, list[int]] = defaultdict(list)
        self._by_subject: defaultdict[str, list[int]] = defaultdict(list)
        for row, text in enumerate(self._texts):
            self._by_subject[self._facts[row].subject].append(row)
            for word in key_set(text):
                self._rows[word].append(row)
        self._by_start = {word[:_STEM]: word for word in reversed(self._rows) if len(word) >= _STEM}

    def without_vectors(self) -> list[str]:
        """Newest first."""
        return [text for text in reversed(self._texts) if text not in self._vectors] if self._embedder else []

    def embed(self, count: int) -> bool:
        """False if every fact had its vector."""
        missing = self.without_vectors()[:count]
        self._vectors.update({text: self._embedder(text) for text in missing if self._embedder})
        return bool(missing)

    def search(self, query: str) -> list[Fit]:
        """Best first. Of facts that fit alike and that no model has compared yet, the newest leads."""
        fits = self._fits(query, topic_of(query), self.wiki.triggered(query), self._thresholds.answers)
        most = max((fit.coverage for fit in fits), default=0)

        def place(fit: Fit) -> tuple[float, float]:
            may_correct = fit.fact.due is not Due.NOTHING and fit.coverage == most >= MOST
            return fit.fact.time.timestamp() * may_correct, fit.score

        return sorted(fits, key=place, reverse=True)

    def like(self, fact: Fact) -> list[Fit]:
        """Those that may be about the same matter: to be about the same person is not enough."""
        topic = key_set(fact.text) - self.wiki.knowledge.who(fact)
        fits = self._fits(self._searched(fact), topic, (), self._thresholds.same_subject)
        return sorted((fit for fit in fits if fit.fact.id != fact.id), key=lambda fit: -fit.score)

    def _searched(self, fact: Fact) -> str:
        return named(fact.language).as_speaker(self.wiki.standing_alone(fact))

    def _known(self, word: str) -> str:
        """The stemmers keep "allergy" and "allergic" apart."""
        return word if word in self._rows else self._by_start.get(word[:_STEM], word)

    def _fits(self, query: str, topic: Collection[str], names: Collection[str], near: float) -> list[Fit]:
        topic = {self._known(word) for word in topic}
        rarities = {word: math.log(1 + (len(self._facts) + 1) / (len(self._rows.get(word, ())) + 1)) for word in topic}
        coverages, whole = defaultdict[int, float](float), sum(rarities.values())
        for word, rarity in rarities.items():
            for row in self._rows.get(word, ()):
                coverages[row] += rarity / whole
        cosines = self._cosines(query)
        named = {row for name in names for row in self._by_subject.get(name, ())}
        near = near if self._embedder else math.inf
        fits = []
        for row in sorted({*coverages, *named, *np.flatnonzero(cosines >= near).tolist()}):
            cosine, coverage = float(cosines[row]), round(coverages[row], 6)
            score = cosine + KEYWORDS * coverage
            bears = row in named or coverage >= MOST or score >= near
            fits.append(Fit(self._facts[row], score + NAMED * (row in named), cosine, coverage, bears))
        return fits

    def _cosines(self, query: str) -> Vector:
        if not self._embedder or not self._facts:
            return np.zeros(len(self._facts), np.float32)
        self.embed(_AT_ONCE)
        asked = self._embedder.query(query)
        nothing = np.zeros_like(asked)
        return np.asarray(np.array([self._vectors.get(text, nothing) for text in self._texts]) @ asked, np.float32)
