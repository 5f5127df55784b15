"""The guard's own reading of a sentence: what each of its clauses does, learned from `examples/replies.toml`.

It is shown neither the request nor a tool, so a misread request does not blind it, and a new tool needs no words.
"""

from collections.abc import Mapping, Sequence
from enum import StrEnum

import numpy as np

from jacky_common.languages.examples import read_examples
from jacky_cortex.guard.language.clauses import Clause, clauses
from jacky_cortex.guard.language.lexicon import language_of, languages
from jacky_cortex.understanding.reading import Reader, kept
from jacky_language.classifier import Arrays, Classifier, Features, features_of, fit
from jacky_language.encoder import Vectors
from jacky_language.quantities import is_quantity

_OWN_SHARE = 0.55
"""Of a clause's scores. The rest is its sentence's: "set timers" claims nothing after "I can open apps and"."""


class Form(StrEnum):
    """The groups in `examples/replies.toml`."""

    DEED = "deed"  # something was, is being or will be done, or is as doing it would leave it
    READING = "reading"  # how things are at this moment
    FAILURE = "failure"
    PLAIN = "plain"  # a question, an offer or a pleasantry
    TALK = "talk"


Scores = Mapping[Form, float]
"""About 1 for a form that fits, and about 0 for the others."""


class Signal:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        found = read_examples("replies")
        examples = {form: [example.request for example in found[form]] for form in Form}

        def learn() -> Arrays:
            texts = [text for group in examples.values() for text in group]
            targets = np.repeat(np.eye(len(Form), dtype=np.float32), [*map(len, examples.values())], axis=0)
            vectors = np.array([reading.vectors[0] for reading in reader.examples(texts)])
            return fit(vectors, [_features(clauses(text, language_of(text))) for text in texts], targets)

        grammar = [sorted(language.function_words) for language in languages().values()]
        self._classifier = Classifier(kept(("forms", examples, grammar), learn))

    def __call__(self, sentence: Sequence[Clause]) -> list[Scores]:
        """For each clause."""
        samples = [sentence, *([clause] for clause in sentence if sentence[1:])]
        vectors = np.array([self._vector(sample) for sample in samples])
        features = [_features(sample, is_last=sample[-1] is sentence[-1]) for sample in samples]
        scores = self._classifier.scores(self._classifier.likeness(vectors, features))
        mixed = _OWN_SHARE * scores[-len(sentence) :] + (1 - _OWN_SHARE) * scores[0]
        return [dict(zip(Form, row, strict=True)) for row in mixed.tolist()]

    def _vector(self, said: Sequence[Clause]) -> Vectors:
        return np.asarray(self._reader(said[0].source[said[0].words[0].start : said[-1].words[-1].end]).vectors[0])


def _features(said: Sequence[Clause], *, is_last: bool = True) -> Features:
    """Beside the words, their grammar alone: "I have ~ed the ~" is a deed whatever its verb."""
    words, shapes = [], []
    for clause in said:
        link = [clause.link] if clause.link.isalpha() else []
        words += [*link, *(word.text for word in clause.words)]
        shapes += [*link, *(_shape(word.text, clause) for word in clause.words)]
    asks = ["?"] * (is_last and said[-1].asks)
    row = ["^", *shapes, *asks, "$"]
    runs = [" ".join(row[at : at + size]) for size in (1, 2, 3) for at in range(len(row) - size + 1)]
    return features_of([*words, *asks], said[0].language.code, runs)


def _shape(word: str, clause: Clause) -> str:
    language = clause.language
    if word in language.function_words or word in language.words["particle"] or language.find("negation", word):
        return word
    if is_quantity(word):
        return "0"
    return next((f"~{form}" for form in ("past", "gerund") if language.find(form, word)), "~")
