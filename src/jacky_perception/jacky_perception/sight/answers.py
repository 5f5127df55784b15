"""The sight tools: each answers from a frame that came after the question."""

import base64
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np

from jacky_common.errors import JackyError
from jacky_common.tools import Call, Outcome, Receipt
from jacky_perception.bodies.skeleton import Body
from jacky_perception.camera.frames import Array, Frame
from jacky_perception.objects.detr import Thing
from jacky_perception.sight.language import PERSON, Language, language
from jacky_perception.sight.watch import View

AHEAD = math.radians(10)  # to either side
STRAIGHT_AHEAD = (0.5, 0.5, 0.12, 0.2)
KINDS_SPOKEN = 5
SURE = 0.97
"""The score of a thing that is named unasked. Below it, DETR sees ties in collars and phones in posters."""
PICTURE_CHARACTERS = 150_000

Detect = Callable[[Array], Sequence[Thing]]
"""Raises JackyError if there is no model."""


@dataclass(frozen=True)
class _Found:
    kind: str
    place: Array | None  # None where there is no depth
    measured: bool = True

    @property
    def distance(self) -> float:
        return math.inf if self.place is None else float(np.linalg.norm(self.place))

    def state(self) -> dict[str, Any]:
        if self.place is None:
            return {"kind": self.kind}
        position = self.place.astype(float).round(2).tolist()
        return {"kind": self.kind, "distance": round(self.distance, 2), "position": position, "measured": self.measured}


def answer(call: Call, view: View | None, detect: Detect) -> Receipt:
    words = language(call.language)
    if view is None:
        return call.receipt(Outcome.FAILED, words.say("no_camera"))
    return _TOOLS[call.tool](call, view, detect, words)


def _see_people(call: Call, view: View, _: Detect, words: Language) -> Receipt:
    bodies = sorted(view.bodies, key=lambda body: _person(body).distance)
    details = [_details(body, words) for body in bodies]
    if len(bodies) < 2:
        summary = words.say("one_person", details=details[0]) if bodies else words.say("nobody")
    elif call.arguments["tell"] == "count":
        summary = _head_count(bodies, words)
    else:
        summary = " ".join([words.say("people", count=len(bodies)), *(words.say("each", details=d) for d in details)])
    people = [{"id": b.id, **_person(b).state(), "posture": b.posture, "gestures": list(b.gestures)} for b in bodies]
    return call.receipt(Outcome.SUCCEEDED, summary, count=len(bodies), people=people)


def _measure_distance(call: Call, view: View, detect: Detect, words: Language) -> Receipt:
    kind = words.thing_in(asked := call.arguments["thing"])
    if kind == PERSON or (not kind and words.has_cue("speaker", asked)):
        kind, found = PERSON, [_person(body) for body in view.bodies]
    elif view.frame is None or view.frame.depth is None:
        return call.receipt(Outcome.FAILED, words.say("no_depth"))
    elif not kind:
        ahead = _Found("ahead", _place(view.frame, STRAIGHT_AHEAD))
        away = words.away(ahead.distance)
        summary = words.say("nothing_ahead") if ahead.place is None else words.say("straight_ahead", away=away)
        if asked and not words.has_cue("ahead", asked):
            summary = f"{words.say('unknown_thing')} {summary}"
        return call.receipt(Outcome.SUCCEEDED, summary, objects=[ahead.state()])
    elif (things := _things(view.frame, detect, words, kind)) is None:
        return call.receipt(Outcome.FAILED, words.say("no_names"))
    else:
        found = [thing for thing in things if thing.kind == kind]
    summary = _inventory(found, kind, words)
    if found and all(thing.place is None for thing in found):
        summary += f" {words.say('unmeasured')}"
    return call.receipt(Outcome.SUCCEEDED, summary, objects=[thing.state() for thing in found])


def _look(call: Call, view: View, detect: Detect, words: Language) -> Receipt:
    people = [_person(body) for body in view.bodies]
    kind = words.thing_in(call.arguments["thing"])
    things = None if view.frame is None else _things(view.frame, detect, words, kind)
    found = people + (things or [])
    if things is None:
        lack = words.say("no_names" if view.frame else "no_pictures")
        summary = f"{_inventory(people, PERSON, words)} {lack}"
    else:
        summary = _inventory(found, kind, words)
    picture = {"picture": _snapshot(view.frame)} if view.frame else {}
    return call.receipt(Outcome.SUCCEEDED, summary, objects=[thing.state() for thing in found], **picture)


_TOOLS = {"see_people": _see_people, "measure_distance": _measure_distance, "look": _look}


def _person(body: Body) -> _Found:
    return _Found(PERSON, body.centre, body.depth_measured)


def _details(body: Body, words: Language) -> str:
    bearing = math.atan2(body.centre[1], body.centre[0])
    side = "ahead" if abs(bearing) < AHEAD else "left" if bearing > 0 else "right"
    place = f"{words.away(_person(body).distance, measured=body.depth_measured)} {words.say(side)}"
    # A waving hand is also a raised one.
    gestures = [g for g in body.gestures if g.replace("raised_hand", "wave") not in set(body.gestures) - {g}]
    return ", ".join([f"{words.say(body.posture)} {place}" if body.posture else place, *map(words.say, gestures)])


def _head_count(bodies: Sequence[Body], words: Language) -> str:
    postures = Counter(body.posture for body in bodies if body.posture)
    if list(postures.values()) == [len(bodies)]:
        everyone = words.say("both" if len(bodies) == 2 else "all")
        return words.say("all_alike", count=len(bodies), all=everyone, posture=words.say(bodies[0].posture))
    total = words.say("people", count=len(bodies))
    parts = [f"{count} {words.say(posture)}" for posture, count in postures.items()]
    return f"{total[:-1]}, {words.listed(parts)}." if parts else total


def _inventory(found: Sequence[_Found], only: str, words: Language) -> str:
    """What there is of each kind, nearest first; or of the one kind that was asked for."""
    kinds: dict[str, list[_Found]] = {}
    for thing in sorted(found, key=lambda thing: thing.distance):
        if only in ("", thing.kind):
            kinds.setdefault(thing.kind, []).append(thing)
    if not kinds:
        return words.say("none_of", things=words.counted(only, 0)) if only else words.say("nothing")
    parts = []
    for kind, (nearest, *more) in list(kinds.items())[:KINDS_SPOKEN]:
        away = words.away(nearest.distance, measured=nearest.measured)
        where = "" if nearest.place is None else f" ({words.say('nearest', away=away)})" if more else f" {away}"
        parts.append(words.counted(kind, 1 + len(more)) + where)
    return words.say("see", things=words.listed(parts))


def _things(frame: Frame, detect: Detect, words: Language, asked: str) -> list[_Found] | None:
    """People are left to the skeletons, so that all tools count the same. None if there is no model."""
    try:
        things = [thing for thing in detect(frame.colour) if thing.score > SURE or thing.kind == asked]
    except JackyError:
        return None
    return [_Found(t.kind, _place(frame, t.box)) for t in things if t.kind != PERSON and words.knows(t.kind)]


def _place(frame: Frame, box: tuple[float, float, float, float]) -> Array | None:
    """From the nearer depths in the middle of a box, since its edges and gaps show what lies behind."""
    if frame.depth is None:
        return None
    middle, size = np.reshape(box, (2, 2)) * frame.depth.shape[::-1]
    (left, top), (right, bottom) = np.array([middle - size / 4, middle + size / 4]).clip(0).astype(int)
    patch = frame.depth[top : bottom + 1, left : right + 1]
    if np.count_nonzero(patch) <= 0.1 * patch.size:
        return None
    return frame.lens.points(middle, np.percentile(patch[patch > 0], 25) / 1000)


def _snapshot(frame: Frame) -> str:
    """A data: URL, kept in memory alone."""
    while True:
        jpeg = cv2.imencode(".jpg", frame.colour, (cv2.IMWRITE_JPEG_QUALITY, 75))[1]
        if len(url := f"data:image/jpeg;base64,{base64.b64encode(jpeg.tobytes()).decode()}") <= PICTURE_CHARACTERS:
            return url
        frame = frame.at_width(frame.lens.width * 3 // 4)
