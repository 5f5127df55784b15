"""Works on the newest frame only, so that skeletons never queue up behind the camera."""

import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from jacky_common.lifecycle.workers import watched
from jacky_perception.bodies.skeleton import Body

if TYPE_CHECKING:  # OpenCV is imported only once there is a camera
    from jacky_perception.camera.frames import Frame

YIELDING_SHARE = 0.04  # of a core
LONGEST_REST = 1.5  # seconds
FRAME_PATIENCE = 2.0  # seconds that a question waits for a frame
WORK_PATIENCE = 8.0


@dataclass(frozen=True)
class View:
    frame: "Frame | None"
    """None if the source gives skeletons and no pictures."""
    bodies: list[Body]


class Watch:
    """`see(arrival, thorough)` runs on a thread of its own, and gives None if it could make nothing of the arrival."""

    def __init__(self, see: Callable[[Any, bool], View | None], yielding: Callable[[], bool]) -> None:
        self._see, self._yielding = see, yielding
        self._changed = threading.Condition()
        self._newest: Any = None
        self._asked = self._closed = False
        self._answers: list[View | None] = []
        self._thread = threading.Thread(target=self._work, name="watch", daemon=True)
        self._thread.start()

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    def offer(self, arrival: Any) -> None:
        with self._changed:
            self._newest = arrival
            self._changed.notify_all()

    def fresh(self) -> View | None:
        """A thorough look at the next frame to arrive, or None if none does. One caller at a time."""
        with self._changed:
            self._newest, self._asked = None, True
            answers = self._answers = []
            if self._changed.wait_for(lambda: self._newest is not None or not self._asked, FRAME_PATIENCE):
                self._changed.wait_for(lambda: answers, WORK_PATIENCE)
            self._asked = False
            return answers[0] if answers else None

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._thread.join()

    def _work(self) -> None:
        rested = -math.inf
        while True:
            with self._changed:
                while not self._closed and (self._newest is None or self._rests(rested)):
                    self._newest = None
                    self._changed.wait()
                if self._closed:
                    return
                arrival, asked, answers = self._newest, self._asked, self._answers
                self._newest, self._asked = None, False
            began = time.thread_time()
            with watched("watch"):
                view = self._see(arrival, asked)
            rested = time.monotonic() + min((time.thread_time() - began) / YIELDING_SHARE, LONGEST_REST)
            if asked:
                with self._changed:
                    answers.append(view)
                    self._changed.notify_all()

    def _rests(self, until: float) -> bool:
        return not self._asked and self._yielding() and time.monotonic() < until
