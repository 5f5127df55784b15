"""The index over a workspace's turns, and their ranking.

It lives in RAM and is rebuilt at each start, so no file holds a second copy of anyone's words. A full-text engine
would not do here: a turn is scored together with its neighbours and its conversation, keyword by keyword.
"""

import math
import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jacky_language import dates
from jacky_memory.language.embedder import Embedder, Vector
from jacky_memory.language.keywords import key_set, keywords
from jacky_memory.language.lexicon import Language, language_of, words_of
from jacky_memory.store.records import USER, Episode

Scores = NDArray[np.float32]
Rows = NDArray[np.intp]

CONVERSATION_GAP = timedelta(minutes=30)
MAX_KEYWORDS = 24

# Relevance. An answer seldom repeats its question's words, so each keyword also counts for the turns around it.
KEYWORDS = 0.36
KEYWORDS_ALONE = 0.55  # with no embedder
IN_CONVERSATION = 0.4  # relative to a keyword in the turn itself
AROUND = {1: 0.6, 2: 0.6, -1: 0.55, -2: 0.45}  # by the distance from the turn that has the keyword
ANSWER = 0.9  # in the place of AROUND[1], after a question
MEANING, MEANING_OF_QUESTION, MEANING_OF_CONVERSATION = 5.0, 2.8, 3.5  # per unit of cosine
NAMED_SPEAKER, FIRST_NAMED_SPEAKER = 1.1, 1.3
IN_PERIOD = 2.5
TELLS_WHEN = 1.8  # for a question that asks when
# Importance: news comes early in a conversation, has a date and brings new words.
EARLY, DATED, NEW_WORDS, ASKS = 0.9, 0.5, 0.4, -0.45
RECENCY, RECENCY_DAYS = 0.15, 30

_K1, _B = 1.2, 0.4  # of BM25
_SMALLEST_CORPUS = 500  # in a few turns every word would seem common
_TRAITS = np.dtype(
    [
        *[(name, "i8") for name in ("number", "day")],
        *[(name, "i4") for name in ("conversation", "speaker", "length")],
        ("importance", "f4"),
        *[(name, "?") for name in ("asks", "tells_when", "kept", "embedded")],
    ]
)


@dataclass(frozen=True, kw_only=True)
class Match:
    """One query against the index as it was. Each array has a row for each turn."""

    scores: Scores  # the fixed ranking
    hits: Rows  # the turns that are relevant at all
    cosines: Scores
    near: Scores
    in_conversation: Scores
    in_period: Scores
    rarities: Mapping[str, float]  # of the query's keywords that some turn has
    speakers: Sequence[str]
    asks_when: bool

    def best(self, count: int) -> Rows:
        rows = self.hits
        if len(rows) > count:
            rows = rows[np.argpartition(-self.scores[rows], count)[:count]]
        return rows[np.lexsort((-rows, -self.scores[rows]))]


class Episodes:
    def __init__(self, embedder: Embedder | None) -> None:
        self._embedder = embedder
        self._count = 0
        self._columns = {name: np.zeros(0, _TRAITS[name]) for name in _TRAITS.names or ()}
        self._vectors = np.zeros((0, len(embedder("")) if embedder else 0), np.float32)
        self._rows: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))
        self._counts: defaultdict[str, array[int]] = defaultdict(partial(array, "B"))
        self._speakers: dict[str, int] = {}
        self._starts: list[int] = []  # the first row of each conversation
        self._last_time: datetime | None = None

    def __len__(self) -> int:
        return int(self._column("kept").sum())

    def add(self, number: int, turn: Episode) -> None:
        row = self._count
        if row == len(self._vectors):
            self._grow()
        if self._last_time is None or abs(turn.time - self._last_time) > CONVERSATION_GAP:
            self._starts.append(row)
        self._last_time = turn.time
        counts = Counter(keywords(turn.words))
        asks = "?" in turn.text
        tells_when = bool(language_of(turn.text).cues.tells_when.search(turn.text))
        new_words = sum(word not in self._rows for word in counts)
        traits = {
            "number": number,
            "day": turn.time.toordinal(),
            "conversation": len(self._starts) - 1,
            "speaker": self._speakers.setdefault(turn.speaker, len(self._speakers)),
            "length": counts.total(),
            "importance": EARLY / (1 + (row - self._starts[-1]) / 2)
            + DATED * tells_when
            + NEW_WORDS * math.log1p(min(new_words, 10))
            + ASKS * asks,
            "asks": asks,
            "tells_when": tells_when,
            "kept": True,
        }
        for name, value in traits.items():
            self._columns[name][row] = value
        for word, count in counts.items():
            self._rows[word].append(row)
            self._counts[word].append(min(count, 255))
        self._count += 1

    def set_vector(self, number: int, vector: Vector) -> None:
        row = np.searchsorted(self._column("number"), number)
        self._vectors[row], self._columns["embedded"][row] = vector, True

    def without_vectors(self, count: int | None = None) -> list[int]:
        """Newest first."""
        wanted = self._column("kept") & ~self._column("embedded")
        return self._column("number")[wanted][::-1][:count].tolist() if self._embedder else []

    def drop(self, numbers: Collection[int]) -> None:
        rows = np.searchsorted(self._column("number"), list(numbers))
        self._columns["kept"][rows], self._vectors[rows] = False, 0

    def having(self, word: str) -> set[int]:
        rows = np.array(self._rows.get(word, ()), dtype=np.intp)
        return set(self._column("number")[rows[self._column("kept")[rows]]].tolist())

    def match(self, query: str, today: date) -> Match | None:
        """Each turn's relevance, importance and recency; nothing if there is no turn."""
        if not self._count:
            return None
        language = language_of(query)
        speakers = self._speakers_in(query, language)
        topic = query
        for name in set(speakers) - {USER}:  # a name tells who spoke; its bearer seldom says it
            topic = re.sub(rf"\b{re.escape(name)}(?:['’]s)?\b", "", topic, flags=re.IGNORECASE)
        if not key_set(topic):
            topic = query
        rarities = self._rarities(key_set(topic))
        near, in_conversation = self._keyword_scores(rarities)
        cosines = self._vectors[: self._count] @ self._embedder.query(topic) if self._embedder else np.zeros_like(near)
        in_period = self._in_period(dates.period_in(query, today, language.code))
        scores = (KEYWORDS if self._embedder else KEYWORDS_ALONE) * (near + IN_CONVERSATION * in_conversation)
        scores += self._meaning_scores(cosines) + IN_PERIOD * in_period + self._column("importance")
        scores += RECENCY / (1 + np.abs(today.toordinal() - self._column("day")).astype(np.float32) / RECENCY_DAYS)
        for place, name in enumerate(speakers):
            scores[self._column("speaker") == self._speakers[name]] += NAMED_SPEAKER + FIRST_NAMED_SPEAKER * (not place)
        if asks_when := bool(language.cues.asks_when.match(query)):
            scores[self._column("tells_when")] += TELLS_WHEN
        related = self._embedder.thresholds.related if self._embedder else 0
        return Match(
            scores=np.asarray(scores, np.float32),
            hits=np.flatnonzero(self._column("kept") & ((near > 0) | (cosines > related) | (in_period > 0))),
            cosines=cosines,
            near=near,
            in_conversation=in_conversation,
            in_period=in_period,
            rarities=rarities,
            speakers=speakers,
            asks_when=asks_when,
        )

    def trait(self, name: str, rows: Rows) -> NDArray[Any]:
        return self._columns[name][rows]

    def vectors(self, rows: Rows) -> Scores:
        """Zeros for a turn that is not embedded yet."""
        return self._vectors[rows]

    def _rarities(self, words: Collection[str]) -> dict[str, float]:
        """BM25's IDF, of the rarest words."""
        sizes = sorted((len(self._rows[word]), word) for word in words if word in self._rows)[:MAX_KEYWORDS]
        corpus = max(self._count, _SMALLEST_CORPUS)
        return {word: math.log(1 + (corpus - size + 0.5) / (size + 0.5)) for size, word in sizes}

    def _keyword_scores(self, rarities: Mapping[str, float]) -> tuple[Scores, Scores]:
        """BM25, where each keyword counts once: at its best near the turn, and at its best in the conversation."""
        conversation, lengths = self._column("conversation"), self._column("length")
        usual = max(lengths.mean(), 1)
        near = np.zeros(self._count, np.float32)
        whole = np.zeros(len(self._starts), np.float32)
        for word, rarity in rarities.items():
            rows, counts = np.array(self._rows[word], np.intp), np.array(self._counts[word], np.float32)
            own = rarity * counts * (_K1 + 1) / (counts + _K1 * (1 - _B + _B * lengths[rows] / usual))
            best = np.zeros_like(near)
            best[rows] = own = own * self._column("kept")[rows]
            whole += np.maximum.reduceat(best, self._starts)
            for distance, share in AROUND.items():
                others = np.clip(rows + distance, 0, self._count - 1)
                shares = np.where(self._column("asks")[rows], ANSWER, share) if distance == 1 else share
                best[others] = np.maximum(best[others], own * shares * (conversation[others] == conversation[rows]))
            near += best
        return near, whole[conversation]

    def _meaning_scores(self, cosines: Scores) -> Scores:
        scores = MEANING * cosines
        if self._embedder:
            conversation = self._column("conversation")
            answers = self._column("asks")[:-1] & (conversation[:-1] == conversation[1:])
            scores[1:] += MEANING_OF_QUESTION * answers * (cosines[:-1] - cosines.mean())
            scores += MEANING_OF_CONVERSATION * np.maximum.reduceat(cosines, self._starts)[conversation]
        return scores

    def _in_period(self, period: dates.Period | None) -> Scores:
        """1 for a turn from that time or just after, when it would be told; 2 for one from about that very day."""
        days = self._column("day")
        found = np.zeros(self._count, np.float32)
        if period is None:
            return found
        first, last = (date.fromordinal(int(day)).year for day in (days.min(), days.max()))
        for year in [period.year] if period.year else range(max(first, last - 30), last + 1):
            since = days - (date(year, period.month or 1, 1).toordinal() + max(period.day - 1, 0))
            spans = [(-1, 3), (-7, 10)] if period.day else [(0, 37)] if period.month else [(0, 365)]
            for start, end in spans:
                found += (start <= since) & (since <= end)
        return found

    def _speakers_in(self, query: str, language: Language) -> list[str]:
        """In the order in which they are named."""
        words = [USER if word in language.speaker else word for word in words_of(query)]
        first_names = {name: (words_of(name) or [""])[0] for name in self._speakers}
        return sorted((n for n in first_names if first_names[n] in words), key=lambda n: words.index(first_names[n]))

    def _column(self, name: str) -> NDArray[Any]:
        return self._columns[name][: self._count]

    def _grow(self) -> None:
        size = self._count + max(self._count // 8, 1024)
        for column in (*self._columns.values(), self._vectors):
            column.resize((size, *column.shape[1:]), refcheck=False)  # in place: a copy would double the peak
