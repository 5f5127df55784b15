"""Prints what the camera sees as JSON Lines, until its standard input closes: NAMESPACE COLOUR DEPTH INFO.

It is a process of its own so that OpenCV, 64 MB of shared memory and the images' traffic cost nothing while nobody
watches.
"""

import base64
import contextlib
import json
import os
import select
import signal
import sys
import time
from functools import partial
from typing import Any

import cv2
import numpy as np
import rclpy
from jacky_msgs.msg import Skeletons
from rclpy.executors import SingleThreadedExecutor
from rclpy.signals import SignalHandlerOptions
from sensor_msgs.msg import CameraInfo, Image

from jacky_common.errors import JackyError
from jacky_common.isolation import dds
from jacky_perception.bodies.skeleton import BONES, State
from jacky_perception.camera.frames import Array, Lens
from jacky_perception.camera.pictures import frame_from
from jacky_perception.camera.qos import IN

WIDTH = 640
PERIOD = 0.1
FRESH_SECONDS = 1.5
"""While vision yields to the voice, skeletons come about once a second."""
NEAR, FAR = 500, 6000  # millimetres


def view(colour: Image | None, depth: Image | None, info: CameraInfo | None, skeletons: Any) -> dict[str, Any]:
    """A recording of skeletons has no pictures."""
    frame = frame_from(colour, depth, info).at_width(WIDTH) if colour else None
    lens = frame.lens if frame else Lens.typical(WIDTH, WIDTH * 9 // 16)
    return {
        "state": "live",
        "width": lens.width,
        "height": lens.height,
        "colour": _jpeg(frame.colour) if frame else None,
        "depth": _jpeg(_tinted(frame.depth)) if frame and frame.depth is not None else None,
        "people": [_person(skeleton, lens) for skeleton in skeletons.skeletons] if skeletons else [],
    }


def _person(skeleton: Any, lens: Lens) -> dict[str, Any]:
    points = np.array([(joint.x, joint.y, joint.z) for joint in skeleton.joints])
    seen = (np.array(skeleton.states) != State.MISSING) & (points[:, 0] > 0.1) & np.isfinite(points).all(axis=1)
    pixels = lens.pixels(np.where(seen[:, None], points, 1.0)).round(1)
    return {
        "id": skeleton.id,
        "distance": round(float(np.median(np.linalg.norm(points[seen], axis=1))), 1) if seen.any() else None,
        "posture": skeleton.posture,
        "gestures": list(skeleton.gestures),
        "bones": [
            {
                "from": pixels[inner].tolist(),
                "to": pixels[outer].tolist(),
                "tracked": all(skeleton.states[joint] == State.TRACKED for joint in (inner, outer)),
            }
            for inner, outer in BONES
            if seen[inner] and seen[outer]
        ],
    }


def _tinted(depth: Array) -> Array:
    nearness = np.interp(depth, (NEAR, FAR), (255, 0)).astype(np.uint8)
    return np.where(depth[..., None] > 0, cv2.applyColorMap(nearness, cv2.COLORMAP_VIRIDIS), np.uint8(0))


def _jpeg(picture: Array) -> str:
    return base64.b64encode(cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 80))[1].tobytes()).decode()


def main() -> None:
    namespace, *topics = sys.argv[1:]
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit())
    lines = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # the middleware prints to standard output
    dds.keep_private(images=True)
    rclpy.init(args=dds.QUIET, signal_handler_options=SignalHandlerOptions.NO)
    node = dds.create_node(
        f"_viewfinder_{os.getpid()}", namespace=namespace, enable_rosout=False, start_parameter_services=False
    )
    newest: dict[int, tuple[float, Any]] = {}

    def keep(place: int, message: Any) -> None:
        newest[place] = (time.monotonic(), message)

    wanted = list(zip((Image, Image, CameraInfo, Skeletons), (*topics, "skeletons"), strict=True))
    for place, (kind, topic) in enumerate(wanted):
        node.create_subscription(kind, topic, partial(keep, place), IN)
    executor = SingleThreadedExecutor()
    executor.add_node(node)
    with contextlib.ExitStack() as stack, contextlib.suppress(BrokenPipeError):
        stack.callback(rclpy.try_shutdown)
        stack.callback(node.destroy_node)
        # Each queue holds one message, so the frames between two looks are never unpacked.
        while not select.select([sys.stdin], [], [], PERIOD)[0]:
            began = time.monotonic()
            for _ in range(len(wanted) + 1):
                executor.spin_once(timeout_sec=0)
            arrivals = [newest.get(place, (-np.inf, None)) for place in range(len(wanted))]
            colour, depth, info, skeletons = (m if began - at < FRESH_SECONDS else None for at, m in arrivals)
            if arrivals[0 if node.count_publishers(node.resolve_topic_name(topics[0])) else 3][0] >= began:
                with contextlib.suppress(JackyError):  # the node bodies reports a picture that cannot be read
                    print(json.dumps(view(colour, depth, info, skeletons)), file=lines, flush=True)


if __name__ == "__main__":
    main()
