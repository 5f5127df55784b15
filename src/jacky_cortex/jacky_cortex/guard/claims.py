"""A sentence's statements: what each may claim, and about what."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from jacky_cortex.guard.language.clauses import Clause, clauses
from jacky_cortex.guard.language.lexicon import Language
from jacky_cortex.guard.language.meaning import Meaning, Vocabulary
from jacky_cortex.guard.signal import Scores, Signal
from jacky_language.quantities import numbers


@dataclass(frozen=True)
class Claim:
    scores: Scores
    meaning: Meaning
    parts: tuple[Meaning, ...]
    """One for each thing of a list, each of which needs its receipt: "Firefox and Spotify are open"."""

    @property
    def clause(self) -> Clause:
        return self.meaning.clause

    @property
    def is_own_deed(self) -> bool:
        """It says that Jacky acted, and not only how things are."""
        return self.clause.has("speaker") or self.clause.has("was_done")


def claims(sentence: str, language: Language, vocabulary: Vocabulary, signal: Signal) -> list[Claim]:
    groups = _grouped([vocabulary.read(clause) for clause in clauses(sentence, language)])
    joined = [reduce(Clause.joined, (part.clause for part in parts)) for parts in groups]
    scored = zip(signal(joined) if joined else (), joined, groups, strict=True)
    return [Claim(scores, vocabulary.read(clause), tuple(parts)) for scores, clause, parts in scored]


def _grouped(meanings: Sequence[Meaning]) -> list[list[Meaning]]:
    """Clauses that are only the items of a list, together with the clause that has their verb."""
    groups: list[list[Meaning]] = []
    for meaning in meanings:
        clause = meaning.clause
        listed = clause.link in clause.language.words["sequence"]
        if not groups or not (listed or clause.link == ","):
            groups.append([meaning])
            continue
        head, *items = groups[-1]
        waiting = all(map(_verbless, items)) and (_verbless(head) or head.clause.has("unfinished"))
        item = _verbless(meaning) and (listed or (bool(meaning.own_things) and not numbers(clause.text)))
        if item or (waiting and listed):
            groups[-1].append(meaning)
        else:
            groups.append([meaning])
    return groups


def _verbless(meaning: Meaning) -> bool:
    return not meaning.actions and not any(map(meaning.clause.has, ("finite", "past", "negation", "speaker")))
