import math

import pytest

from jacky_memory import settings
from jacky_memory.extraction.errands import Errands
from jacky_memory.heads import lesson_book
from jacky_memory.heads.lessons import Authority, Head, Lesson
from jacky_memory.index.ranker_features import FEATURES
from jacky_memory.refusals import Refusal

from harness import stand_in_model
from harness.trusted_heads import Words

NO_FEATURES = (0.0,) * len(FEATURES)


def test_the_users_word_outranks_a_guess_until_it_is_withdrawn(pupil):
    for source, authority, label in [("rating", Authority.STATED, 0), ("judgement", Authority.JUDGED, 1)] * 2:
        pupil.heads.teach([pupil.lesson("fine", label, about="turn-1", source=source, authority=authority)])
    pupil.heads.embed()
    assert pupil.status()["sources"] == {"rating": 1}
    assert pupil.heads.lessons.embedded(Head.APPRAISAL).labels.tolist() == [0]
    pupil.heads.withdraw(Head.APPRAISAL, "turn-1", "rating")
    assert pupil.heads.lessons.embedded(Head.APPRAISAL).labels.tolist() == [1]


def test_beyond_the_cap_a_heads_oldest_lessons_go(pupil, monkeypatch):
    monkeypatch.setattr(lesson_book, "MAX_LESSONS", 5)
    other = pupil.day(2, head=Head.INTEREST)
    pupil.day(3)
    newest = pupil.day(5)
    assert list(pupil.heads.lessons) == other + newest


@pytest.mark.parametrize(
    "fields",
    [
        {"label": math.nan},
        {"label": 2},
        {"about": "x" * 501},
        {"head": Head.RELEVANCE},
        {"head": Head.RELEVANCE, "features": (math.nan,) * len(FEATURES)},
    ],
)
def test_a_bad_lesson_is_refused_with_its_batch(pupil, fields):
    with pytest.raises(Refusal):
        pupil.heads.teach(pupil.lesson("words", **{"label": 1, **own}) for own in ({}, fields))
    assert not list(pupil.heads.lessons)


def test_a_lesson_is_embedded_once_and_not_by_day(pupil):
    pupil.heads.teach([])
    embedder, before = pupil.memory.embedder, pupil.memory.embedder.calls
    pupil.day(10)
    assert pupil.heads.predict(Head.APPRAISAL, ["we won"]) is None
    assert embedder.calls == before
    pupil.night()
    pupil.day(3)
    pupil.night()
    assert embedder.calls == before + 13


def test_another_embedder_voids_the_heads_and_none_only_rests_them(pupil):
    before = pupil.trusting()
    pupil.heads.teach([pupil.lesson("a memory", 1, Head.RELEVANCE, features=NO_FEATURES)])
    pupil.restart(None)
    pupil.heads.teach([pupil.lesson("one with no cosines", 1, Head.RELEVANCE, features=NO_FEATURES)])
    assert pupil.status(Head.RELEVANCE)["lessons"] == 1
    assert "embedder" in pupil.night().reason
    assert not pupil.status()["used"]
    pupil.restart(Words())
    assert pupil.heads.trust(Head.APPRAISAL) == before.trust
    pupil.restart(Words("other", size=48))
    assert (pupil.status()["versions"], pupil.status(Head.RELEVANCE)["lessons"]) == ([], 1)
    assert pupil.nightly().step()
    assert pupil.heads.predict(Head.APPRAISAL, ["we won"]) > 0.8


@pytest.mark.parametrize("gate", [settings.ENABLED, settings.ALLOWED])
def test_either_gate_stops_learning(pupil, gate):
    pupil.trusting()
    pupil.curate("learn")
    pupil.settings.values[gate.name] = False
    pupil.wait(days=2)
    assert not pupil.nightly().step()
    assert (pupil.status()["used"], pupil.status()["why"]) == (False, settings.HOW_TO_ENABLE)
    for verb, arguments in (("learn", {}), ("rollback", {"head": "appraisal"})):
        with pytest.raises(Refusal, match="off"):
            pupil.curate(verb, **arguments)


def test_an_export_carries_lessons_to_another_workspace_once(pupil, tmp_path):
    pupil.trusting()
    assert pupil.status(workspace="guest")["lessons"] == 0
    pupil.curate("export", path=tmp_path / "all.json")
    for _ in range(2):
        pupil.curate("import", "guest", path=tmp_path / "all.json")
    assert list(pupil.memory.readable("guest").heads.lessons) == list(pupil.heads.lessons)


def test_a_bad_lesson_in_a_file_keeps_its_turns_out_too(pupil, tmp_path):
    lesson = '{"head": "relevance", "about": "a", "source": "s", "texts": ["a", "b"], "label": 1, "time": "2026-01-01"}'
    (tmp_path / "all.json").write_text(f'{{"turns": [{{"text": "Hello."}}], "lessons": [{lesson}]}}')
    with pytest.raises(Refusal, match="features"):
        pupil.curate("import", path=tmp_path / "all.json")
    assert not list(pupil.space.store.all_turns())


@pytest.mark.parametrize("what", ["fact", "entry", "turn", "line", "everything"])
def test_no_byte_of_a_forgotten_lesson_or_of_a_head_stays(pupil, what):
    words = "Bob lives in Quedlinburg."
    turn = pupil.memory.keep_exchange("", 0, words, "A fine town.")
    pupil.memory.hurry("")
    errands = Errands(pupil.memory)
    while step := errands.next():
        if step is not True:
            step.settle(stand_in_model.answer(step.question))
    pupil.heads.teach(
        [
            Lesson(head=Head.INTEREST, about="1", source="rule", texts=(words,), label=1, time=pupil.now),
            pupil.lesson("A paraphrase, xylophonic.", 1, origins=(turn.id,)),
            pupil.lesson("Bob is in Quedlinburg, you said.", 1, Head.REACTION),
            pupil.lesson(words, 1, Head.RELEVANCE, features=NO_FEATURES),
        ]
    )
    slope = repr(pupil.trusting().current.weights.bias)[:12]
    (vector,) = pupil.space.store.db.execute("SELECT inputs FROM lessons WHERE head = 'interest'").fetchone()
    traces = [b"Quedlinburg", b"xylophonic", slope.encode(), vector]
    assert all(map(pupil.on_disk, traces))
    match what:
        case "fact":
            pupil.memory.forget("", about="where Bob lives")
        case "entry":
            pupil.memory.forget("", about="Bob")
        case "turn":
            pupil.memory.forget("", key=turn.id)
        case "line":
            pupil.curate("edit", name="Bob", text="")
        case "everything":
            pupil.memory.forget("", everything=True)
    assert not any(map(pupil.on_disk, traces))
    assert (pupil.status()["used"], pupil.status()["versions"]) == (False, [])
    assert pupil.status()["lessons"] == (0 if what == "everything" else 160)
    pupil.nightly().step()
    assert pupil.status()["used"] == (what != "everything")


@pytest.mark.parametrize("upset", ["forget", "forget all", "turn off"])
def test_a_run_that_is_overtaken_writes_nothing(pupil, train, upset):
    key = pupil.memory.record("", "The key is under the mat.")
    pupil.days(4)

    def overtaken(tasks, wanted, **_):
        if upset == "turn off":
            pupil.settings.values[settings.ALLOWED.name] = False
        else:
            pupil.memory.forget("", **{"key": key} if upset == "forget" else {"everything": True})
        seen.append(wanted())
        return train(tasks)

    seen = []
    pupil.curate("learn")
    pupil.nightly(overtaken, after=seen.append).step()
    assert seen == [False]
    assert not pupil.on_disk(b"slopes")
    assert bool(list(pupil.home.rglob("*.sqlite"))) == (upset != "forget all")
    assert pupil.nightly().step() == (upset == "forget")
