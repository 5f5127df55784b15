"""Answers a question from memory, for a small model.

In the conversation such a model fills any gap with a likely name or date, whatever it is told. Shown only its notes,
after examples in which the notes lack the answer, it says when they do.
"""

import math
import re
from collections.abc import Sequence
from functools import cache
from itertools import accumulate, pairwise

import numpy as np

from jacky_common.languages.examples import read_examples
from jacky_cortex.backends.chat import NOTES_END, Message, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.phrases import Phrases, phrases
from jacky_cortex.turn.prompting import Material, Reminder
from jacky_cortex.understanding.ranking import TALK, own_examples
from jacky_cortex.understanding.reading import READ_WORDS, Groups, Reader
from jacky_language.detection import language_of
from jacky_language.encoder import Vectors
from jacky_language.quantities import numbers
from jacky_language.sentences import asks, sentences
from jacky_language.words import fold, listed, plain, words

CONTEXT_TOKENS = 5120
TURNS = 2
"""Of the window, besides the last."""
_STORY_BYTES = 7_200
_NEAREST = 6  # notes
_STEM = 4  # letters
_LONGEST_NOTE = 460  # characters
_ANSWER_TOKENS = 64
_NAME = r"(?<=[\w,] )[A-ZÄÖÜ](?:[a-zäöüß]{5,}(?=[a-zäöüß]{3})|[a-zäöüß]{1,4})"  # without what may be an ending
_LEAST_SCORE = {True: 0.35, False: 0.65}
"""For a question and for any other sentence. Few examples are about the user, so their scores run low."""
_MAY_BE_SCORE = 0.25
"""From here on a question that the notes do not answer is not left to talk, which would guess."""


class Recollection:
    def __init__(self, model: LanguageModel, reader: Reader) -> None:
        self._model = model.for_planning(live=True, tokens=CONTEXT_TOKENS)
        self._reader = reader
        self._vectors: dict[str, Vectors] = {}

    def is_asked(self, request: str, memories: Sequence[str]) -> bool:
        """A question for which memory has something, or one about the user.

        The last question tells, or with none the last sentence: "I'm so forgetful. What's my PIN?"
        """
        said = _sentences(request)
        if not said or len(words(request)) > READ_WORDS:
            return False
        return bool(memories and asks(said[-1])) or self._is_about_the_user(said)

    def _is_about_the_user(self, said: Sequence[str]) -> bool:
        return self._score(said) > _LEAST_SCORE[any(map(asks, said))]

    def _may_be_about_the_user(self, request: str, notes: Sequence[str]) -> bool:
        """Or about someone whom the notes name. That memory found something for it says little."""
        given = fold(" ".join(notes))
        is_named = any(_has_name(given, fold(name)) for name in re.findall(_NAME, request))
        return is_named or self._score(_sentences(request)) > _MAY_BE_SCORE

    def _score(self, said: Sequence[str]) -> float:
        reading = self._reader(next((each for each in reversed(said) if asks(each)), said[-1]))
        return float(_classifier(self._reader)(reading)[0])

    def answer(self, material: Material, language: str, control: Control) -> str | None:
        """None if it is a question about the world, or about Jacky, after all."""
        wording, notes = phrases(language), [*_listed(material.reminder), *self._nearest(material)]
        reply = " ".join("".join(self._model.stream(prompt_for(wording, notes, material.request), control)).split())
        opening, is_copied = plain(reply).partition(" ")[0], _is_copied(reply, notes, material.request, language)
        if opening == plain(wording.recall_general):
            return None
        if notes and opening not in ("", plain(wording.recall_unknown)) and is_copied:
            return reply
        never_told = wording.never_told[len(material.history) % len(wording.never_told)]
        return never_told if self._may_be_about_the_user(material.request, notes) else None

    def read_ahead(self, reminder: Reminder, language: str, control: Control) -> None:
        """The story too, since the encoder misses that "Which food is bad for me?" asks for an allergy."""
        _classifier(self._reader)
        self._model.read_ahead(prompt_for(phrases(language), _listed(reminder), ""), control)

    def prime(self, material: Material, language: str, control: Control) -> None:
        notes = [*_listed(material.reminder), *self._nearest(material)]
        self._model.prime(prompt_for(phrases(language), notes, material.request), control)

    def forget(self) -> None:
        self._vectors.clear()
        self._model.forget()

    def _nearest(self, material: Material) -> list[str]:
        """The nearest last, and after them the user's last words, which say whom a "she" stands for."""
        reminder, said = material.reminder, material.phrases.user_said
        turns = [said.format(exchange.request) for exchange in material.history]
        self._vectors = {turn: self._vector(turn) for turn in turns[:-1] if not asks(turn)}
        asked = np.array([self._vector(text) for text in {material.request, *_sentences(material.request)}])
        ranked = sorted(self._vectors, key=lambda note: float((asked @ self._vectors[note]).max()))
        # Said again, an old note would outweigh its correction further on in the story.
        unseen = [memory for memory in reminder.memories if not _is_among(memory, reminder.story)]
        last = [
            turn for turn in turns[-1:] if not (asks(turn) and self._is_about_the_user(_sentences(material.request)))
        ]
        nearest = (*ranked[-TURNS:], *reversed(unseen), *last)
        return [" ".join(note.split())[:_LONGEST_NOTE] for note in nearest]

    def _vector(self, text: str) -> Vectors:
        return self._vectors[text] if text in self._vectors else self._reader.meaning(text)


def _is_copied(reply: str, notes: Sequence[str], request: str, language: str) -> bool:
    """Its numbers and names are from the notes, and not from an example, whose answer is its last word."""
    wording, given = phrases(language), fold(" ".join((*notes, request)))
    answers = (plain(example[-1]).split() for example in wording.recall_examples)
    examples = {answer[-1] for answer in answers if answer[1:]} & set(plain(reply).split())
    is_translated = any(language_of(note) != language for note in notes[-_NEAREST:])
    is_bare = len(words(reply)) == 1 and plain(reply) not in listed("yes") | listed("no")
    names = re.findall(_NAME, reply)
    if wording.capitalises_nouns:  # what follows a number is its unit
        names = [] if is_translated else re.findall(rf"(?<!\d ){_NAME}", reply)
    names += [plain(reply)[:4]] * is_bare
    if not is_translated and _is_all_new(reply, given, request):
        return False
    spelt = {number for note in notes for number in numbers(note)}
    spelt |= {100 * one + other for note in notes for one, other in pairwise(numbers(note))}  # "nine twenty-five"
    has_numbers = _figures(reply) <= _figures(given) | spelt
    return (
        has_numbers
        and examples <= set(plain(given).split())
        and all(_has_name(given, fold(name)) for name in names)
        and (wording.capitalises_nouns or _is_of(names, request, notes))
    )


def _has_name(text: str, name: str) -> bool:
    """A long one may be part of a compound, but "Bo" is not in "boss"."""
    return name in text if len(name) >= _STEM else bool(re.search(rf"\b{re.escape(name)}s?\b", text))


def _figures(text: str) -> set[float]:
    """With "4,200" as one."""
    return set(map(float, re.findall(r"\d{1,15}", re.sub(r"(?<=\d)[,.](?=\d{3}\b)", "", text))))


def _is_all_new(reply: str, given: str, request: str) -> bool:
    """It adds words to the question, and no note has any of them: "She is a physiotherapist"."""
    added = [
        word for word in plain(reply).split() if word not in listed("common") and word[:_STEM] not in fold(request)
    ]
    return any(len(word) >= _STEM for word in added) and not any(
        word[:_STEM] in given or numbers(word) for word in added
    )


def _is_of(names: Sequence[str], request: str, notes: Sequence[str]) -> bool:
    """Asked about someone by name, it gives a name from a note on them or the next, and not from anybody else's."""
    asked = {fold(name) for name in re.findall(_NAME, request)}
    on_them = " ".join(
        fold(f"{note} {following}") for note, following in pairwise([*notes, ""]) if any(n in fold(note) for n in asked)
    )
    return not on_them or all(fold(name) in on_them or fold(name) in asked for name in names)


def _listed(reminder: Reminder) -> list[str]:
    lines = reminder.story or [line.removeprefix("- ") for line in reminder.facts.splitlines()]
    fitting = sum(size <= _STORY_BYTES for size in accumulate(len(line.encode()) for line in reversed(lines)))
    return list(lines[len(lines) - fitting :])


def _is_among(memory: str, notes: Sequence[str]) -> bool:
    """But for one word, and no number."""
    telling = {word[:_STEM] for word in plain(memory).split() if word not in listed("common")}
    lacking = ([stem for stem in telling if stem not in note] for note in map(plain, notes))
    return any(len(stems) <= 1 and not any(map(str.isdigit, stems)) for stems in lacking)


def _sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in sentences(text, language_of(text))]


@cache
def _classifier(reader: Reader) -> Groups:
    """From `examples/questions.toml`, and from the examples of talk, of which some are marked `about` the user."""
    questions, talk = read_examples("questions"), own_examples()[TALK]
    own = [*questions["own"], *(example for example in talk if "about" in example.arguments)]
    other = [*questions["other"], *(example for example in talk if "about" not in example.arguments)]
    return Groups("questions", [[example.request for example in group] for group in (own, other)], reader)


def prompt_for(wording: Phrases, notes: Sequence[str], question: str) -> Prompt:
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
        openings={
            wording.recall_unknown: wording.recall_readiness,
            **dict.fromkeys(wording.recall_never_opens, -math.inf),
        },
        max_tokens=_ANSWER_TOKENS,
        planning=True,
    )
