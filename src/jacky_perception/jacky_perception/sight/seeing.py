"""The bodies node's work once there is a camera: images in; skeletons, markers, greetings and answers out."""

import math
import time
from collections.abc import Sequence
from typing import Any

from jacky_msgs.msg import Event, Skeletons
from sensor_msgs.msg import CameraInfo, Image
from std_msgs.msg import Header
from visualization_msgs.msg import MarkerArray

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.node import JackyNode
from jacky_common.ros import qos
from jacky_common.ros.people import People
from jacky_common.settings import LANGUAGE
from jacky_common.tools import Call, Outcome, Receipt
from jacky_perception import settings
from jacky_perception.bodies.blazepose import BlazePose
from jacky_perception.bodies.finder import Finder
from jacky_perception.bodies.markers import markers
from jacky_perception.bodies.skeleton import Body, Mount
from jacky_perception.bodies.tracking import Tracker
from jacky_perception.camera import messages
from jacky_perception.camera.frames import QHD_WIDTH, Array
from jacky_perception.camera.pictures import Pairing, frame_from
from jacky_perception.camera.qos import IN, OUT
from jacky_perception.objects.detr import Detr, Thing
from jacky_perception.sight import answers
from jacky_perception.sight.language import language
from jacky_perception.sight.talk_link import TalkLink
from jacky_perception.sight.watch import View, Watch

GREETING_PAUSE = 120.0  # seconds


class Seeing:
    def __init__(self, node: JackyNode, link: TalkLink, skeletons: Any) -> None:
        self._node, self._talk, self._skeletons = node, link.talk, skeletons
        self._markers = node.create_publisher(MarkerArray, "skeletons/markers", OUT)
        self._events = node.create_publisher(Event, "events", qos.STREAM)
        self._people = People(node)
        self._pairing, self._tracker = Pairing(), Tracker()
        self._finder: Finder | None = None
        self._detector: Detr | None = None
        self._info: CameraInfo | None = None
        self._drawn: set[int] = set()
        self._greeted = -math.inf
        self._broken = False
        self.watch = Watch(self._see, link.yielding)
        self._subscriptions = [
            node.create_subscription(Image, node.settings[settings.COLOR_TOPIC], self._on_colour, IN),
            node.create_subscription(Image, node.settings[settings.DEPTH_TOPIC], self._on_depth, IN),
            node.create_subscription(CameraInfo, node.settings[settings.INFO_TOPIC], self._on_info, IN),
            node.create_subscription(Skeletons, settings.RAW_BODIES, self.watch.offer, IN),
        ]

    def close(self) -> None:
        for subscription in self._subscriptions:
            self._node.destroy_subscription(subscription)
        self.watch.close()
        self._people.close()
        self._node.destroy_publisher(self._markers)
        self._node.destroy_publisher(self._events)

    def answer(self, call: Call) -> Receipt:
        view = self.watch.fresh()
        if view is None and self._broken:
            return call.receipt(Outcome.FAILED, language(call.language).say("broken"))
        return answers.answer(call, view, self._detect)

    def _on_colour(self, image: Image) -> None:
        if pair := self._pairing.colour(image, time.monotonic()):
            self.watch.offer(pair)

    def _on_depth(self, image: Image) -> None:
        if pair := self._pairing.depth(image):
            self.watch.offer(pair)

    def _on_info(self, info: CameraInfo) -> None:
        self._info = info

    def _see(self, arrival: Skeletons | tuple[Image, Image | None], thorough: bool) -> View | None:
        chosen, now = self._node.settings, time.monotonic()
        mount = Mount(chosen[settings.HEIGHT], chosen[settings.TILT])
        try:
            if isinstance(arrival, Skeletons):
                frame, found, stamp = None, messages.bodies_from(arrival), arrival.header.stamp
            else:
                self._finder = self._finder or Finder(BlazePose(models.locate(settings.POSE_MODEL)))
                colour, depth = arrival
                frame, stamp = frame_from(colour, depth, self._info).at_width(QHD_WIDTH), colour.header.stamp
                found = self._finder.find(frame, now, mount, thorough=thorough)
        except JackyError as error:
            self._broken = True
            self._node.fail("sight", str(error))
            return None
        self._broken = False
        self._node.recover("sight")
        bodies = self._tracker.follow(found, now, mount)
        self._publish(bodies, Header(stamp=stamp, frame_id=chosen[settings.FRAME]))
        self._greet(bodies, now)
        return View(frame, bodies)

    def _publish(self, bodies: Sequence[Body], header: Header) -> None:
        self._skeletons.publish(seen := messages.skeletons(bodies, header))
        self._people.publish(seen)
        present = {body.id for body in bodies}
        if self._markers.get_subscription_count():
            self._markers.publish(markers(bodies, self._drawn - present, header))
        self._drawn = present

    def _greet(self, bodies: Sequence[Body], now: float) -> None:
        node = self._node
        waving = any(gesture.startswith("wave") for body in bodies for gesture in body.gestures)
        due = node.settings[settings.GREET] and now - self._greeted > GREETING_PAUSE and not self._talk.going_on
        if waving and due and self._events.get_subscription_count():
            self._greeted = now
            self._events.publish(Event(source="wave", text=language(node.settings[LANGUAGE]).say("greeting")))

    def _detect(self, colour: Array) -> Sequence[Thing]:
        try:
            self._detector = self._detector or Detr(models.locate(settings.OBJECT_MODEL))
        except JackyError as error:
            self._node.warn("objects", str(error))
            raise
        self._node.recover("objects")
        return self._detector(colour)
