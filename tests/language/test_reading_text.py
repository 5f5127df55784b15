from datetime import date

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jacky_common import models
from jacky_common.languages.phrases import CODES
from jacky_language.classifier import Classifier, features_of, fit
from jacky_language.dates import absolute, names_time_of_day
from jacky_language.detection import language_of
from jacky_language.encoder import Encoder
from jacky_language.quantities import durations, foreign_numbers, numbers
from jacky_language.sentences import asks, sentences
from jacky_language.words import words


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Müller lives in München.", "en"),
        ("Dieter lives in Bremen.", "en"),
        ("Bob wohnt in Leeds.", "de"),
        ("Timer abbrechen", "de"),
        ("Wo ist Bob?", "de"),
        ("42", "en"),
    ],
)
def test_the_language_is_that_of_the_words_and_not_of_the_names(text, code):
    assert language_of(text) == code


def test_a_text_that_shows_no_language_has_that_of_the_next():
    assert language_of("42!", "Wie spät ist es?") == "de"


def test_an_abbreviation_or_a_decimal_ends_no_sentence():
    assert sentences("Dr. Meier needs 1.5 hours. Go on!\nYes", "en") == ["Dr. Meier needs 1.5 hours.", "Go on!", "Yes"]


@pytest.mark.parametrize(("text", "named"), [("at five", True), ("7pm", True), ("um acht", True), ("in five", False)])
def test_a_time_of_day_is_no_length_of_time(text, named):
    assert names_time_of_day(text) is named


def test_days_are_counted_by_the_one_reader_of_numbers():
    assert (
        absolute("in twenty-one days, or in many weeks", date(2026, 1, 1), "en")
        == "on 22 January 2026, or in many weeks"
    )


def test_numbers_of_a_third_language_are_read_only_when_asked_for():
    assert (numbers("once more"), foreign_numbers("vingt-cinq minutes")) == ([], [25])


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=30))
def test_any_text_is_read(text):
    assert all(text[word.start : word.end] for word in words(text))
    assert all(length >= 0 for length in durations(text))
    assert language_of(text) in CODES


def test_the_encoder_puts_a_translation_nearer_than_another_subject():
    encode = Encoder(models.locate("multilingual-minilm"))
    english, german, other = (encode(text.split()) for text in ("play some music", "spiel etwas Musik", "buy a lamp"))
    assert english.shape == (4, 384) and np.allclose(np.linalg.norm(english, axis=1), 1, atol=1e-4)
    assert english[0] @ german[0] > 0.8 > 0.4 > english[0] @ other[0]


@pytest.mark.parametrize(
    ("said", "language", "meant"),
    [
        ("See you this time tomorrow.", "en", "See you this time on 2 January 2026."),
        ("Morgen um diese Zeit bin ich weg.", "de", "am 2. Januar 2026 um diese Zeit bin ich weg."),
        ("Morgen! Schlecht geschlafen.", "de", "Morgen! Schlecht geschlafen."),
    ],
)
def test_only_a_day_becomes_a_date(said, language, meant):
    assert absolute(said, date(2026, 1, 1), language) == meant


@pytest.mark.parametrize(
    ("said", "is_question"),
    [
        ("whats my favorite food", True),
        ("where did i meet Noor", True),
        ("wohin fahren wir im mai", True),
        ("It's on Friday?", True),
        ("what a long day", False),
        ("was für ein tag", False),
        ("when i was young i lived in rome", False),
        ("wohne jetzt in celle", False),
        ("How nice that was.", False),
    ],
)
def test_a_question_needs_no_mark(said, is_question):
    assert asks(said) == is_question


def test_a_language_that_is_learned_apart_corrects_its_own_texts_and_no_others():
    vectors = np.random.default_rng(0).normal(size=(6, 8)).astype(np.float32)
    texts = [("up", "en"), ("sube", "es"), ("down", "en"), ("baja", "es"), ("hoch", "de"), ("runter", "de")]
    features = [features_of([word], code) for word, code in texts]
    targets, shared = np.array([[1], [1], [0], [0], [1], [0]], np.float32), [0, 2, 4, 5]

    def scores(rows):
        classifier = Classifier(fit(vectors[rows], [features[row] for row in rows], targets[rows]))
        return classifier.scores(classifier.likeness(vectors, features))

    assert scores(range(6))[shared] == pytest.approx(scores(shared)[shared], abs=1e-5)
    assert scores(range(6)) == pytest.approx(targets, abs=0.15)
    assert scores([1, 3])[[1, 3]] == pytest.approx(targets[[1, 3]], abs=0.15)
