"""The order of turns for a query: the fixed ranking, moved by the heads as far as they are trusted."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from jacky_memory.heads import inputs
from jacky_memory.heads.heads import Heads
from jacky_memory.heads.lessons import Head
from jacky_memory.index import ranker_features
from jacky_memory.index.episodes import Episodes, Match, Rows, Scores
from jacky_memory.store.database import Store

POOL = 40
"""The best turns of the fixed ranking, which the heads may reorder."""
FULL_SAY = 0.05
"""The trust from which relevance alone orders them. Its baseline is the fixed ranking itself, so trust stays small."""
IMPORTANCE = 4.0
"""At a trust of 1, the points between a turn that is surely important and one that surely is not."""


@dataclass(frozen=True)
class Ranked:
    number: int
    score: float
    cosine: float


@dataclass(frozen=True)
class Candidate:
    """A turn that was ranked for a request, as a relevance lesson needs it."""

    id: str
    text: str
    features: tuple[float, ...]
    shown: bool


@dataclass(frozen=True)
class Ranking:
    """Of one query."""

    match: Match | None
    index: Episodes
    store: Store
    heads: Heads

    def best(self, count: int) -> list[Ranked]:
        if self.match is None:
            return []
        steered = self.heads.trust(Head.RELEVANCE) or self.heads.trust(Head.IMPORTANCE)
        rows = self.match.best(max(count, POOL) if steered else count)
        scores = self.match.scores[rows]
        if steered and len(rows) > 1:
            pool = rows[:POOL]
            scores[:POOL] += self._by_relevance(self.match, pool) + self._by_importance(pool)
            order = np.argsort(-scores, kind="stable")[:count]
            rows, scores = rows[order], scores[order]
        columns = self.index.trait("number", rows), scores, self.match.cosines[rows]
        return [Ranked(*row) for row in zip(*(column.tolist() for column in columns), strict=True)]

    def nearest(self, count: int) -> list[Ranked]:
        """By meaning alone. In one long talk of passing remarks, a turn's neighbours say nothing about it."""
        if self.match is None:
            return []
        rows = self.match.hits
        if len(rows) > count:
            rows = rows[np.argpartition(-self.match.cosines[rows], count)[:count]]
        columns = self.index.trait("number", rows), self.match.scores[rows], self.match.cosines[rows]
        found = (Ranked(*row) for row in zip(*(column.tolist() for column in columns), strict=True))
        return sorted(found, key=lambda hit: -hit.cosine)

    def candidates(self, count: int, shown: Collection[int] = ()) -> list[Candidate]:
        """The best few, with their features as they were when the query was made."""
        if self.match is None or not len(pool := self.match.best(POOL)):
            return []
        features = ranker_features.features(self.index, self.match, pool, self.store.numbered).tolist()
        by_number = dict(zip(self.index.trait("number", pool).tolist(), features, strict=True))
        numbers = [hit.number for hit in self.best(POOL)[:count]]
        turns = self.store.numbered(numbers)
        return [Candidate(turns[n].id, turns[n].text, tuple(by_number[n]), n in shown) for n in numbers]

    def _by_relevance(self, match: Match, rows: Rows) -> Scores:
        """What the head adds to each fixed score, once its log-odds are brought to the same scale."""
        fixed = match.scores[rows]
        if weights := self.heads.weights(Head.RELEVANCE):
            odds = weights.logits(ranker_features.features(self.index, match, rows, self.store.numbered))
            if spread := odds.std():
                learned: Scores = (odds - odds.mean()) * (fixed.std() / spread) + fixed.mean()
                return min(self.heads.trust(Head.RELEVANCE) / FULL_SAY, 1) * (learned - fixed)
        return np.zeros_like(fixed)

    def _by_importance(self, rows: Rows) -> Scores:
        """Nothing for a turn that is not embedded yet."""
        points = np.zeros(len(rows), np.float32)
        embedded = self.index.trait("embedded", rows)
        if (weights := self.heads.weights(Head.IMPORTANCE)) and embedded.any():
            numbers = self.index.trait("number", rows[embedded]).tolist()
            turns = self.store.numbered(numbers)
            plain = [(inputs.length(turns[number].words), "?" in turns[number].text) for number in numbers]
            chances = weights.chances(np.column_stack([plain, self.index.vectors(rows[embedded])]))
            points[embedded] = IMPORTANCE * self.heads.trust(Head.IMPORTANCE) * (chances - chances.mean())
        return points


@dataclass(frozen=True)
class Shortlist:
    """The turns that were ranked for a prompt."""

    request: str
    ranking: Ranking
    shown: Collection[int]  # the numbers of those that went into it
