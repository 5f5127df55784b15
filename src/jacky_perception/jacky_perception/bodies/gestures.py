"""Waves, raised hands and pointing, from tracked joints alone."""

import math
from collections import deque
from collections.abc import Iterable

import numpy as np

from jacky_perception.bodies.skeleton import ARMS, Body, Joint, Mount
from jacky_perception.camera.frames import Array

WAVE_SECONDS = 2.5
WAVE_SWINGS = 3
SWING = 0.1  # metres from side to side
FOREARM_UP = 0.08  # metres from the elbow up to the hand
BLUR_SECONDS = 0.3
"""How long a fast hand may go untracked without ending its wave."""
ABOVE_SHOULDER = 0.03  # metres
CLEAR_OF_HEAD = 0.2  # metres; nearer, the hand holds a telephone or scratches
STRAIGHT = 0.93  # of the arm's full length
POINTING_SLOPES = (math.radians(-30), math.radians(45))
POINTING_SECONDS = 0.4
STEADY = 0.1  # metres that a pointing hand may drift


class Gestures:
    """Of one person, over time."""

    def __init__(self) -> None:
        self._waves = {side: _Wave() for side in ARMS}
        self._pointing: tuple[str, Array, float] | None = None  # the side, where the hand was, and since when

    def read(self, body: Body, now: float, mount: Mount) -> tuple[str, ...]:
        joints = mount.levelled(body.joints)
        found, stretched = [], {}
        for side, arm in ARMS.items():
            shoulder, elbow, hand = joints[list(arm)]
            seen = body.tracks(*arm)
            if self._waves[side].goes_on(hand - elbow if seen else None, now):
                found.append(f"wave_{side}")
            if seen and body.tracks(Joint.HEAD) and _is_raised(shoulder, elbow, hand, joints[Joint.HEAD]):
                found.append(f"raised_hand_{side}")
            if seen and _is_stretched(shoulder, elbow, hand):
                stretched[side] = hand
        return (*found, *self._points(stretched, now))

    def _points(self, stretched: dict[str, Array], now: float) -> list[str]:
        if len(stretched) != 1:  # two arms out are a stretch or a T
            self._pointing = None
            return []
        [(side, hand)] = stretched.items()
        if not self._pointing or self._pointing[0] != side or math.dist(self._pointing[1], hand) > STEADY:
            self._pointing = (side, hand, now)
        return [f"pointing_{side}"] if now - self._pointing[2] >= POINTING_SECONDS else []


class _Wave:
    """A forearm that stays up while the hand swings from side to side. Beckoning swings to and fro instead."""

    def __init__(self) -> None:
        self._trail: deque[tuple[float, Array]] = deque()

    def goes_on(self, forearm: Array | None, now: float) -> bool:
        trail = self._trail
        if trail and (now - trail[-1][0] > BLUR_SECONDS or (forearm is not None and forearm[2] < FOREARM_UP)):
            trail.clear()
        if forearm is None or forearm[2] < FOREARM_UP:
            return False
        trail.append((now, forearm))
        while now - trail[0][0] > WAVE_SECONDS:
            trail.popleft()
        forward, sideways, up = np.transpose([forearm for _, forearm in trail])
        return _swings(sideways) >= WAVE_SWINGS and bool(np.ptp(sideways) > max(np.ptp(forward), np.ptp(up)))


def _swings(places: Iterable[float]) -> int:
    """How many strokes of at least `SWING` there are, each against the one before."""
    count, heading, low, high = 0, 0, math.inf, -math.inf
    for place in places:
        low, high = min(low, place), max(high, place)
        if heading <= 0 and place - low >= SWING:
            count, heading, high = count + 1, 1, place
        elif heading >= 0 and high - place >= SWING:
            count, heading, low = count + 1, -1, place
    return count


def _is_raised(shoulder: Array, elbow: Array, hand: Array, head: Array) -> bool:
    above = hand[2] - shoulder[2] > ABOVE_SHOULDER
    return bool(above and _slope(elbow, hand) > POINTING_SLOPES[1] and math.dist(hand, head) > CLEAR_OF_HEAD)


def _is_stretched(shoulder: Array, elbow: Array, hand: Array) -> bool:
    straight = math.dist(shoulder, hand) > STRAIGHT * (math.dist(shoulder, elbow) + math.dist(elbow, hand))
    return straight and POINTING_SLOPES[0] < _slope(shoulder, hand) < POINTING_SLOPES[1]


def _slope(start: Array, end: Array) -> float:
    return math.atan2(end[2] - start[2], math.dist(end[:2], start[:2]))
