from dataclasses import replace

import pytest

from jacky_memory.heads.lessons import Head, Lesson
from jacky_memory.heads.weights import Weights
from jacky_memory.index import ranker_features, ranking
from jacky_memory.recall import memories

from harness.trusted_heads import install

PLAIN, WITH_DIGITS = "The parcel, the parcel is late.", "My order number for that parcel was 4711 I think"


@pytest.fixture
def parcels(pupil):
    for text in (WITH_DIGITS, "Somebody signed for a parcel in the wrong house", PLAIN):
        pupil.memory.record("", text)
        pupil.wait(days=1)
    pupil.space.embed(10)
    return lambda: {hit.text: hit.score for hit in pupil.memory.search("", "parcel", kind="turn")}


def test_without_trust_the_ranking_is_the_fixed_one_and_no_feature_is_made(pupil, parcels, monkeypatch):
    fixed = parcels()
    monkeypatch.delattr(ranker_features, "features")
    for head in (Head.RELEVANCE, Head.IMPORTANCE):
        install(pupil.space, head, Weights((-5.0,), 0.0), 0.0)
    pupil.memory.remind("", "parcel", 1000)
    assert list(parcels().items()) == list(fixed.items())


def test_relevance_learns_what_the_fixed_ranking_misses_and_then_reorders(pupil, parcels):
    assert next(iter(parcels())) == PLAIN
    for day in range(4):
        assert pupil.heads.trust(Head.RELEVANCE) or next(iter(parcels())) == PLAIN
        for number in range(20):
            thing = f"thing{chr(97 + day)}{chr(97 + number)}"
            texts = [f"{thing} was {number}", f"{thing} was there", f"The {thing}, the {thing} was here"]
            for text in pupil.chance.sample(texts, 3):
                pupil.memory.record("", text + " indeed" * pupil.chance.randint(0, 3))
                pupil.wait(minutes=pupil.chance.choice([1, 31]) if number % 2 else 1)
            pupil.heads.teach(
                Lesson(
                    head=Head.RELEVANCE,
                    about=f"{thing}/{turn.id}",
                    source="rule",
                    texts=(thing, turn.text),
                    features=turn.features,
                    label=any(map(str.isdigit, turn.text)),
                    time=pupil.now,
                )
                for turn in pupil.space.ranking(thing).candidates(3)
            )
        pupil.night()
        pupil.wait(days=1)
    assert pupil.status(Head.RELEVANCE)["used"], pupil.status(Head.RELEVANCE)
    assert next(iter(parcels())) == WITH_DIGITS


def test_importance_lifts_what_it_has_learned_to_value(pupil, parcels):
    before = list(parcels())
    for _ in range(4):
        lessons = pupil.day(head=Head.IMPORTANCE)
        pupil.heads.teach(
            replace(one, texts=("somebody signed" if one.label else "my order number", "")) for one in lessons
        )
        assert list(parcels()) == before
        pupil.night()
    assert before[-1].startswith("Somebody")
    assert list(parcels()).index(before[-1]) < list(parcels()).index(WITH_DIGITS)


@pytest.mark.parametrize("head", [Head.RELEVANCE, Head.IMPORTANCE])
def test_a_head_moves_scores_in_proportion_to_its_trust(pupil, parcels, head):
    fixed, moves = parcels()[PLAIN], []
    for level in (ranking.FULL_SAY / 3, ranking.FULL_SAY):
        install(pupil.space, head, Weights((-1.0,), 3.0), level)
        moves.append(parcels()[PLAIN] - fixed)
    assert abs(moves[0]) > 1e-3
    assert moves[1] == pytest.approx(3 * moves[0], rel=1e-2)


def test_candidates_are_as_they_were_at_the_reminder_and_go_with_a_forgetting(pupil, parcels):
    request = "Which order number did that parcel have?"
    assert "4711" in str(pupil.memory.remind("", request, 1000))
    before = memories.candidates(pupil.space, request)
    assert [turn.text for turn in before if turn.shown] == [WITH_DIGITS]
    assert len(before) == 3
    pupil.memory.keep_exchange("", 0, request, "It was 4711.")
    pupil.space.embed(10)
    assert memories.candidates(pupil.space, request) == before
    assert memories.candidates(pupil.space, "Another request") == []
    pupil.memory.forget("", key=before[0].id)
    assert memories.candidates(pupil.space, request) == []
