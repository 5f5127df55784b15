"""Follows people from frame to frame: their ids, their smoothed joints, and what they do."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from jacky_perception.bodies.gestures import Gestures
from jacky_perception.bodies.posture import posture
from jacky_perception.bodies.skeleton import MAX_PEOPLE, Body, Mount, State
from jacky_perception.camera.frames import Array

KEEP_SECONDS = 2.0
"""How long an id waits for someone who is hidden."""
BLIND_SECONDS = 10.0
"""After so long with no frame, everyone is new."""
NEAR = 0.5  # metres
WALKING_SPEED = 1.0  # metres a second

RESTING_CUTOFF = 1.5  # hertz
CUTOFF_PER_SPEED = 10.0  # hertz for each metre a second
SPEED_CUTOFF = 2.0


class Tracker:
    def __init__(self) -> None:
        self._tracks: list[_Track] = []
        self._ids = itertools.count(1)
        self._last_frame = -math.inf

    def follow(self, seen: Sequence[Body], now: float, mount: Mount) -> list[Body]:
        """The people of one frame, by id."""
        # Frames can be seconds apart on a busy machine, and that is no sign that anyone left.
        since = min(now - KEEP_SECONDS, self._last_frame) if now - self._last_frame < BLIND_SECONDS else now
        self._tracks, self._last_frame = [track for track in self._tracks if track.seen_at >= since], now
        seen = seen[:MAX_PEOPLE]
        owners: dict[int, _Track] = {}
        pairs = itertools.product(range(len(seen)), self._tracks)
        for at, track in sorted(pairs, key=lambda pair: pair[1].distance(seen[pair[0]], now)):
            reach = NEAR + WALKING_SPEED * (now - track.seen_at)
            if at not in owners and track not in owners.values() and track.distance(seen[at], now) < reach:
                owners[at] = track
        for at, body in enumerate(seen):
            if at not in owners:
                owners[at] = _Track(next(self._ids), body, now)
                self._tracks.append(owners[at])
        return sorted((track.update(seen[at], now, mount) for at, track in owners.items()), key=lambda body: body.id)


class _Track:
    def __init__(self, number: int, body: Body, now: float) -> None:
        self.seen_at = now
        self._body = replace(body, id=number)
        self._velocities = np.zeros_like(body.joints)
        self._gestures = Gestures()

    def distance(self, body: Body, now: float) -> float:
        """From where this person should be by now, so that two who cross keep their ids."""
        drift = np.median(self._velocities, axis=0) * min(now - self.seen_at, 0.5)
        return math.dist(body.centre, self._body.centre + drift)

    def update(self, body: Body, now: float, mount: Mount) -> Body:
        body = replace(body, id=self._body.id, joints=self._smoothed(body, max(now - self.seen_at, 1e-3)))
        self._body = replace(body, posture=posture(body, mount), gestures=self._gestures.read(body, now, mount))
        self.seen_at = now
        return self._body

    def _smoothed(self, body: Body, seconds: float) -> Array:
        """The One Euro filter (Casiez et al., 2012): it calms a joint at rest, and hardly delays one that moves."""

        def share(cutoff: Array | float) -> Array | float:
            return 1 / (1 + 1 / (2 * math.pi * cutoff * seconds))

        # A joint that was only guessed must not drag the first real sighting of it.
        anew = (body.states > self._body.states) | (body.states == State.MISSING)
        before = np.where(anew[:, None], body.joints, self._body.joints)
        self._velocities += share(SPEED_CUTOFF) * ((body.joints - before) / seconds - self._velocities)
        cutoffs = RESTING_CUTOFF + CUTOFF_PER_SPEED * np.linalg.norm(self._velocities, axis=1, keepdims=True)
        return np.asarray(before + share(cutoffs) * (body.joints - before))
