"""Finds the people in each frame: it follows those of the frame before, and now and then searches for more."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from jacky_perception.bodies.blazepose import LANDMARK_SIDE, BlazePose, Crop
from jacky_perception.bodies.lifting import lift
from jacky_perception.bodies.seeds import seeds
from jacky_perception.bodies.skeleton import MAX_PEOPLE, Body, Mount
from jacky_perception.camera.frames import Array, Frame

SEARCH_SECONDS = 0.4
SEARCH_FRAMES = 4
"""At least so many between searches, so that a slow machine spends its time on those it follows."""
RETRY_SECONDS = 4.0
"""How long a pile of depth that was no person is left alone."""
SEEDS_AT_ONCE = 4
SCORE_TO_ENTER = 0.8
SCORE_TO_STAY = 0.5
APART = 0.3  # metres between two people's spines
SAME_DEPTH = 0.1  # metres


@dataclass(frozen=True)
class _Sighting:
    body: Body
    crop: Crop
    surface: float | None
    silhouette: Array  # in the picture


class Finder:
    def __init__(self, model: BlazePose) -> None:
        self._model = model
        self._known: list[_Sighting] = []
        self._searched = -math.inf
        self._searches = self._frames_unsearched = 0
        self._refused: list[tuple[float, Array]] = []

    def find(self, frame: Frame, now: float, mount: Mount, *, thorough: bool = False) -> list[Body]:
        """`thorough` searches the whole frame at once, as the answer to a question must."""
        before, self._known = self._known, []
        for at, sighting in enumerate(before):
            others = self._known + before[at + 1 :]
            self._admit(self._look(frame, sighting.crop, sighting.surface, SCORE_TO_STAY, others))
        self._frames_unsearched += 1
        due = now - self._searched >= SEARCH_SECONDS and (self._frames_unsearched >= SEARCH_FRAMES or not before)
        if thorough or due or len(self._known) < len(before):
            self._searched, self._frames_unsearched = now, 0
            self._search(frame, now, mount, thorough)
        return [sighting.body for sighting in self._known]

    def _search(self, frame: Frame, now: float, mount: Mount, thorough: bool) -> None:
        self._refused = [(when, place) for when, place in self._refused if now - when < RETRY_SECONDS and not thorough]
        taken = [place for _, place in self._refused] + [sighting.body.centre for sighting in self._known]
        fresh = [s for s in seeds(frame, mount) if all(math.dist(s.centre[:2], at[:2]) > 1.5 * APART for at in taken)]
        for seed in fresh[: 2 * MAX_PEOPLE if thorough else SEEDS_AT_ONCE]:
            if not self._enter(frame, seed.crop, float(seed.centre[0])):
                self._refused.append((now, seed.centre))
        for region in self._regions(frame, thorough):
            for crop in self._model.detect(frame.colour, region):
                if not any(_same_place(crop, sighting.crop) for sighting in self._known):
                    self._enter(frame, crop, None)

    def _regions(self, frame: Frame, thorough: bool) -> Iterator[Crop]:
        """Squares across the picture, in turn. The detector would see small faces badly in the whole of it."""
        width, height = frame.lens.width, frame.lens.height
        middles = (width / 2, height / 2, width - height / 2)
        for _ in middles if thorough or not self._known else middles[:1]:
            yield Crop(middles[self._searches % len(middles)], height / 2, height)
            self._searches += 1

    def _enter(self, frame: Frame, crop: Crop, surface: float | None) -> bool:
        """A newcomer must convince the model twice: in the rough crop, and in the one that it then asks for."""
        known = self._known
        first = self._look(frame, crop, surface, SCORE_TO_STAY, known) if len(known) < MAX_PEOPLE else None
        return first is not None and self._admit(self._look(frame, first.crop, first.surface, SCORE_TO_ENTER, known))

    def _admit(self, sighting: _Sighting | None) -> bool:
        if sighting is None or any(_same_person(sighting, other) for other in self._known):
            return False
        self._known.append(sighting)
        return True

    def _look(
        self, frame: Frame, crop: Crop, surface: float | None, least_score: float, others: Sequence[_Sighting]
    ) -> _Sighting | None:
        square = crop.cut(frame.colour, LANDMARK_SIDE)
        depth = None if frame.depth is None else crop.cut(frame.depth, LANDMARK_SIDE, cv2.INTER_NEAREST) / 1000
        for other in others:  # the model expects one person, so the rest are blurred away
            theirs = crop.cut(other.silhouette, LANDMARK_SIDE, cv2.INTER_NEAREST) > 0
            if depth is not None and surface and other.surface:
                theirs &= (depth == 0) | (abs(depth - other.surface) < abs(depth - surface) + SAME_DEPTH)
            square[theirs] = cv2.blur(square, (61, 61))[theirs]  # a flat colour would pass for a limb
        marks = self._model.landmarks(square, crop)
        if marks.score < least_score:
            return None
        on_person = np.empty(0) if depth is None else depth[(marks.silhouette > 0) & (depth > 0)]
        surface = float(np.median(on_person)) if len(on_person) > 0.1 * marks.silhouette.sum() else None
        body = lift(marks, frame, surface)
        if body is None:
            return None
        size = (frame.lens.width, frame.lens.height)
        silhouette = cv2.warpAffine(marks.silhouette, crop.to_picture(LANDMARK_SIDE), size, flags=cv2.INTER_NEAREST)
        return _Sighting(body, marks.next_crop, surface, silhouette)


def _same_place(one: Crop, other: Crop) -> bool:
    return math.dist((one.x, one.y), (other.x, other.y)) < 0.12 * max(one.side, other.side)


def _same_person(one: _Sighting, other: _Sighting) -> bool:
    if one.surface is None or other.surface is None:
        return _same_place(one.crop, other.crop)
    return math.dist(one.body.centre, other.body.centre) < APART
