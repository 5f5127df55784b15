"""Answers a question about the user's own life, for a small model.

In the conversation such a model fills any gap with a likely name or date, whatever it is told. Shown only the nearest
notes, after examples in which the notes lack the answer, it says when they do.
"""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from jacky_cortex.backends.chat import NOTES_END, Message, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.phrases import Phrases, phrases
from jacky_cortex.turn.prompting import Material
from jacky_cortex.understanding.classifier import Arrays, Classifier, fit
from jacky_cortex.understanding.ranking import TALK, own_examples
from jacky_cortex.understanding.reading import READ_WORDS, Reader, kept
from jacky_language.detection import language_of
from jacky_language.encoder import Vectors
from jacky_language.sentences import sentences
from jacky_language.words import fold, plain, words

CONTEXT_TOKENS = 1536
NOTES = 3
_LONGEST_NOTE = 300  # characters
_ANSWER_TOKENS = 64
_LEAST_SCORE = {True: 0.22, False: 0.5}
"""With a question mark and without. Few examples are about the user, so their scores run low."""


class Recollection:
    def __init__(self, model: LanguageModel, reader: Reader) -> None:
        self._model = model.for_planning(live=True, tokens=CONTEXT_TOKENS)
        self._reader = reader
        self._vectors: dict[str, Vectors] = {}

    def is_asked(self, request: str) -> bool:
        """By its last question, or with no question mark by its last sentence: "I'm so forgetful. What's my PIN?"."""
        said = _sentences(request)
        if not said or len(words(request)) > READ_WORDS:
            return False
        reading = self._reader(next((each for each in reversed(said) if each.endswith("?")), said[-1]))
        classifier = _classifier(self._reader)
        score = classifier.scores(classifier.likeness(reading.vectors[:1], [reading.features])).item()
        return bool(score > _LEAST_SCORE[reading.text.endswith("?")])

    def answer(self, material: Material, language: str, control: Control) -> str | None:
        """None if the model takes it for a question about the world after all."""
        wording, notes = phrases(language), self._nearest(material)
        reply = " ".join("".join(self._model.stream(_prompt(wording, notes, material.request), control)).split())
        opening, given = plain(reply).partition(" ")[0], fold(" ".join((*notes, material.request)))
        is_copied = all(
            re.search(rf"(?<!\d){fold(each)}(?!\d)", given) for each in re.findall(wording.recall_copied, reply)
        )
        if opening == plain(wording.recall_general):
            return None
        if not notes or opening in ("", plain(wording.recall_unknown)) or not is_copied:
            return wording.never_told[len(material.history) % len(wording.never_told)]
        return reply

    def read_ahead(self, language: str, control: Control) -> None:
        _classifier(self._reader)
        self._model.read_ahead(_prompt(phrases(language), [], ""), control)

    def forget(self) -> None:
        self._vectors.clear()
        self._model.forget()

    def _nearest(self, material: Material) -> list[str]:
        """The nearest last, and after them the user's last words, which say whom a "she" stands for."""
        reminder, said = material.reminder, material.phrases.user_said
        turns = [said.format(exchange.request) for exchange in material.history]
        facts = [fact for line in reminder.facts.splitlines() for fact in _sentences(line.removeprefix("- "))]
        notes = [*facts, *reminder.memories, *(turn for turn in turns[:-1] if not turn.endswith("?"))]
        self._vectors = {note: self._vector(note) for note in notes}
        asked = np.array([self._vector(text) for text in {material.request, *_sentences(material.request)}])
        ranked = sorted(self._vectors, key=lambda note: float((asked @ self._vectors[note]).max()))
        return [" ".join(note.split())[:_LONGEST_NOTE] for note in (*ranked[-NOTES:], *turns[-1:])]

    def _vector(self, text: str) -> Vectors:
        return self._vectors[text] if text in self._vectors else self._reader.meaning(text)


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in sentences(text, language_of(text))]


@cache
def _classifier(reader: Reader) -> Classifier:
    """It tells the examples of talk that are marked `about` the user from the rest."""
    examples = own_examples()[TALK]

    def learn() -> Arrays:
        readings = reader.examples([example.request for example in examples])
        targets = np.array([["about" in example.arguments] for example in examples], np.float32)
        return fit(np.array([each.vectors[0] for each in readings]), [each.features for each in readings], targets)

    return Classifier(kept(("recollection", examples), learn))


def _prompt(wording: Phrases, notes: Sequence[str], question: str) -> Prompt:
    def asking(notes: Sequence[str], question: str) -> Message:
        return Message("user", "\n- ".join((wording.memories, *notes)) + NOTES_END + question)

    shown = [
        message
        for *known, asked, answer in wording.recall_examples
        for message in (asking(known, asked), Message("assistant", answer))
    ]
    return Prompt(
        system=wording.recall.format(wording.recall_unknown, wording.recall_general),
        messages=(*shown, asking(notes, question)),
        head_messages=len(shown),
        max_tokens=_ANSWER_TOKENS,
        planning=True,
    )
