"""The sight tools: what they say, and that they never use an old frame."""

import base64
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.provider import checked
from jacky_common.tools import Call
from jacky_perception.objects.detr import Detr, Thing
from jacky_perception.settings import OBJECT_MODEL
from jacky_perception.sight import watch
from jacky_perception.sight.answers import PICTURE_CHARACTERS, answer
from jacky_perception.sight.catalog import TOOLS
from jacky_perception.sight.language import languages
from jacky_perception.sight.talk import Talk
from jacky_perception.sight.watch import View, Watch
from jacky_perception.sources.synthetic import scene

from harness.live_graph import until

ON_THE_WALL = Thing("clock", (0.1, 0.5, 0.05, 0.05))


def ask(tool, view, language="en", detect=lambda _: [ON_THE_WALL], **arguments):
    call = Call(tool=tool, arguments=arguments, language=language)
    return checked(call, TOOLS, lambda whole: answer(whole, view, detect))


def test_every_language_has_every_phrase_and_thing():
    english = languages()["en"].table
    for language in languages().values():
        for part in ("says", "things", "cues"):
            assert language.table[part].keys() == english[part].keys()


def test_people_are_counted_or_described_as_asked(person):
    waving = replace(person(2, 1), posture="standing", gestures=("wave_right", "raised_hand_right"))
    view = View(None, [replace(person(3, -2), posture="sitting"), waving])
    assert ask("see_people", view, tell="count").summary == "I can see 2 people, 1 standing and 1 sitting."
    assert ask("see_people", view).summary == (
        "I can see 2 people. One is standing 2.2 metres away on my left, waving the right hand. "
        "One is sitting 3.6 metres away on my right."
    )
    assert ask("see_people", View(None, []), language="de").summary == "Ich sehe niemanden."
    guessed = View(None, [replace(person(), depth_measured=False)])
    assert ask("see_people", guessed).summary == "I can see one person roughly 2.0 metres away in front of me."


@pytest.mark.parametrize(
    ("thing", "language", "summary"),
    [
        ("clock", "en", "I can see a clock 4.9 metres away."),
        ("Uhr", "de", "Ich sehe eine Uhr 4,9 Meter entfernt."),
        ("I", "en", "I can see a person 2.0 metres away."),
        ("sofa", "en", "I can't see any couches."),
        ("", "en", "What's straight ahead of me is 2.4 metres away."),
        ("lamp", "en", "I can't pick that out. What's straight ahead of me is 2.4 metres away."),
    ],
)
def test_a_distance_is_that_of_the_thing_asked_about(person, thing, language, summary):
    assert ask("measure_distance", View(scene(0), [person()]), language, thing=thing).summary == summary


def test_a_doubtful_thing_is_named_only_when_asked_for():
    view, doubtful = View(scene(0), []), lambda _: [replace(ON_THE_WALL, score=0.9)]
    assert ask("look", view, detect=doubtful).summary == "I can't see anything that I can name."
    assert ask("look", view, thing="clock", detect=doubtful).summary == "I can see a clock 4.9 metres away."


def test_what_is_lacking_is_said():
    def no_model(_):
        raise JackyError("missing")

    for tool in TOOLS:
        receipt = ask(tool.name, None)
        assert (receipt.ok, receipt.state) == (False, {})
        assert "no picture" in receipt.summary
    assert "no depth" in ask("measure_distance", View(replace(scene(0), depth=None), [])).summary
    assert "can't name objects" in ask("look", View(scene(0), []), detect=no_model).summary
    assert "no pictures" in ask("look", View(None, [])).summary


def test_look_gives_a_small_picture_and_stores_none(person, home):
    noise = np.random.default_rng(0).integers(0, 256, (540, 960, 3), np.uint8)
    receipt = ask("look", View(replace(scene(0), colour=noise), [person()]))
    assert receipt.summary == "I can see a person 2.0 metres away and a clock 4.9 metres away."
    kind, _, content = receipt.state["picture"].partition(",")
    assert kind == "data:image/jpeg;base64"
    assert len(content) <= PICTURE_CHARACTERS
    assert cv2.imdecode(np.frombuffer(base64.b64decode(content), np.uint8), 1).shape[1] >= 320
    assert not home.exists()


def test_the_detector_finds_the_figure():
    [figure] = [thing for thing in Detr(models.locate(OBJECT_MODEL))(scene(0).colour) if thing.kind == "person"]
    assert figure.box == pytest.approx((0.48, 0.55, 0.2, 0.8), abs=0.08)


def test_frames_never_queue_up_behind_slow_work():
    seen, go = [], threading.Event()
    watching = Watch(lambda arrival, _: seen.append(arrival) or go.wait(), lambda: False)
    watching.offer(0)
    until(lambda: seen)
    for number in range(1, 31):
        watching.offer(number)
    go.set()
    until(lambda: len(seen) == 2)
    watching.close()
    assert seen == [0, 30]


def test_a_question_gets_a_frame_that_came_after_it_or_none(monkeypatch):
    seen = []
    watching = Watch(lambda arrival, thorough: seen.append(arrival) or (arrival, thorough), lambda: False)
    watching.offer("old")
    until(lambda: seen)
    monkeypatch.setattr(watch, "FRAME_PATIENCE", 0.05)
    assert watching.fresh() is None
    monkeypatch.setattr(watch, "FRAME_PATIENCE", 60)
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(watching.fresh)
        until(lambda: watching.offer("new") or asked.done())
    watching.close()
    assert asked.result() == ("new", True)


def test_while_jacky_talks_vision_rests_but_still_answers(monkeypatch):
    monkeypatch.setattr(watch, "LONGEST_REST", 3600)
    monkeypatch.setattr(watch, "YIELDING_SHARE", 1e-12)
    seen, talking = [], [True]
    watching = Watch(lambda arrival, _: seen.append(arrival) or sum(range(10_000)), lambda: talking[0])
    for _ in range(10):
        watching.offer("while talking")
        until(lambda: seen)
        time.sleep(0.01)
    assert seen == ["while talking"]
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(watching.fresh)
        until(lambda: watching.offer("asked") or asked.done())
    assert asked.result()
    talking[0] = False
    until(lambda: watching.offer("after") or "after" in seen)
    watching.close()


def test_talk_lasts_from_the_users_first_word_to_the_end_of_the_reply():
    now = [0.0]
    talk = Talk(lambda: now[0])

    def after(seconds):
        now[0] += seconds
        return talk.going_on

    talk.user_speaks()
    assert (after(1), after(1)) == (True, False)
    talk.reply_goes_on("interrupted")
    talk.reply_is_due()
    talk.reply_ends("interrupted")
    assert after(5)
    talk.reply_goes_on("next")
    talk.reply_ends("next")
    talk.reply_goes_on("next")
    assert not after(0)
    talk.reply_is_due()
    assert not after(60)  # the cortex died
