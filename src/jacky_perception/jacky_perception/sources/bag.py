"""Colour and depth from a ROS 2 or ROS 1 bag, such as one of iai_kinect2's topics."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from rosbags.highlevel import AnyReader
from rosbags.interfaces import Connection
from rosbags.typesys import Stores, get_typestore

from jacky_common.errors import JackyError
from jacky_perception.camera.pictures import Pairing, frame_from
from jacky_perception.sources.protocol import Moment

_IMAGES = ("sensor_msgs/msg/Image", "sensor_msgs/msg/CompressedImage")


def moments(path: Path) -> Iterator[Moment]:
    if path.is_fifo():
        raise JackyError(f"{path} is a pipe, and a bag must be a file or a folder.")
    try:
        with AnyReader([path], default_typestore=get_typestore(Stores.ROS2_JAZZY)) as reader:
            yield from _read(reader, *_topics(reader.connections, path))
    except JackyError:
        raise
    except Exception as error:  # each of the storage formats has errors of its own
        raise JackyError(f"{path} cannot be read as a bag: {' '.join(str(error).split())[:200]}") from error


def _read(reader: AnyReader, colour: str, depth: str, info: str) -> Iterator[Moment]:
    pairing, calibration = Pairing() if depth else Pairing(patience=0), None
    wanted = [connection for connection in reader.connections if connection.topic in (colour, depth, info)]
    for connection, _, raw in reader.messages([c for c in wanted if c.topic == info]) if info else ():
        calibration = reader.deserialize(raw, connection.msgtype)
        break
    for connection, nanoseconds, raw in reader.messages([c for c in wanted if c.topic != info]):
        message, now = reader.deserialize(raw, connection.msgtype), nanoseconds / 1e9
        if pair := pairing.colour(message, now) if connection.topic == colour else pairing.depth(message):
            yield Moment(now, partial(frame_from, *pair, calibration))


def _topics(connections: Sequence[Connection], path: Path) -> tuple[str, str, str]:
    """Those of colour, depth and camera info. The last two are empty if the bag has none."""
    images = sorted(c.topic for c in connections if c.msgtype in _IMAGES and not c.topic.endswith("compressedDepth"))
    depths = [topic for topic in images if "depth" in topic]
    colours = [topic for topic in images if topic not in depths and not re.search(r"[/_](ir|infra\d?)\b", topic)]
    if not colours:
        raise JackyError(f"{path} holds no colour images.")
    colour = max(colours, key=lambda topic: (bool(re.search("colou?r|rgb", topic)), "/qhd/" in topic))

    def closeness(topic: str) -> tuple[bool, int]:
        return bool(re.search("aligned|registered", topic)), len(posixpath.commonprefix([topic, colour]))

    infos = [c.topic for c in connections if c.msgtype == "sensor_msgs/msg/CameraInfo"]
    return colour, max(depths, key=closeness, default=""), max(infos, key=lambda t: closeness(t)[1], default="")
