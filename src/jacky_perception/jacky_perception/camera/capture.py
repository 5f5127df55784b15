"""Reads a source and publishes its frames, on a thread of its own."""

import math
import threading
import time

from std_msgs.msg import Bool

from jacky_common.errors import JackyError
from jacky_common.node import JackyNode
from jacky_perception import settings
from jacky_perception.camera.frame_topics import FrameTopics
from jacky_perception.camera.qos import IN
from jacky_perception.sources.choice import source_for
from jacky_perception.sources.protocol import Source

RETRY_SECONDS = 2.0
YIELDING_SECONDS = 0.3  # between frames
YIELD_LAPSES = 2.0  # seconds after the bodies node last asked for it


class Capture:
    def __init__(self, node: JackyNode) -> None:
        self._node = node
        self._topics = FrameTopics(node)
        self._source: Source | None = None
        self._yield_until = -math.inf
        node.create_subscription(Bool, settings.YIELD, self._on_yield, IN)
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="capture", daemon=True)
        self._thread.start()

    def stalled(self) -> bool:
        return not self._thread.is_alive() or (self._source is not None and self._source.stalled())

    def close(self) -> None:
        if not self.stalled():  # stopping a device that is gone can hang
            self._stopping.set()
            self._thread.join(RETRY_SECONDS)

    def _run(self) -> None:
        while not self._stopping.is_set():
            if not self._node.settings[settings.ALLOW_CAMERA]:
                self._node.recover("camera")
                self._node.ready = True
                self._stopping.wait(0.2)
                continue
            if source := self._opened():
                try:
                    self._stream(source)
                except JackyError as error:
                    self._node.fail("recording", str(error))
                    self._stopping.wait(RETRY_SECONDS)
                source.close()
            else:
                self._stopping.wait(RETRY_SECONDS)

    def _opened(self) -> Source | None:
        node = self._node
        try:
            self._source = self._source or source_for(node.settings)
            self._source.open()
        except JackyError as error:
            (node.warn if node.settings[settings.KINECT] == "device" else node.fail)("camera", str(error))
            return None
        finally:
            node.ready = True
        node.recover("camera")
        return self._source

    def _stream(self, source: Source) -> None:
        chosen = self._node.settings
        published = compressed_due = 0.0
        while not self._stopping.is_set() and chosen[settings.ALLOW_CAMERA]:
            now = time.monotonic()
            compressed = now >= compressed_due
            resting = now < min(self._yield_until, published + YIELDING_SECONDS)
            wanted = not resting and (compressed or not self._topics.only_compressed)
            if (content := source.read(wanted=wanted)) is not None:
                published = time.monotonic()
                if compressed:
                    compressed_due = max(compressed_due + 1 / chosen[settings.COMPRESSED_RATE], now)
                self._topics.publish(content, compressed=compressed)

    def _on_yield(self, asked: Bool) -> None:
        self._yield_until = time.monotonic() + YIELD_LAPSES if asked.data else -math.inf
