"""A stand-in for pylibfreenect2 0.1.4 that has its traps. It films the synthetic scene, in a mirror.

The file that STAND_IN_KINECT names holds the device's state: plugged, unplugged, busy (an open fails), dead (a start
fails), no opencl (that pipeline drops every packet) or frozen (a wait never returns, as without C++11 threads).
"""

import ctypes
import os
import time
import weakref
from enum import IntEnum
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np

from jacky_perception.sources.synthetic import scene

COLOUR = SimpleNamespace(fx=1059.9, fy=1053.9, cx=954.9, cy=523.7)
HOLES = {0: 0.0, 8: np.nan, 16: np.inf, 24: -1.0}
"""What the mirrored depth holds in eight columns from each of these."""

unreleased = []


class FrameType(IntEnum):
    Color = 1
    Ir = 2
    Depth = 4


def _state():
    return Path(os.environ["STAND_IN_KINECT"]).read_text()


def _segfault(*_):
    ctypes.string_at(0)


def _hang():
    ctypes.PyDLL(None).sleep(3600)  # with the interpreter's lock held


@cache
def _filmed():
    frame = scene(0).at_width(1920).mirrored()
    depth = frame.depth.astype(np.float32)
    for column, value in HOLES.items():
        depth[:, column : column + 8] = value
    return cv2.cvtColor(frame.colour, cv2.COLOR_BGR2BGRA), depth


def setGlobalLogger(logger=None):
    pass


class CpuPacketPipeline:
    deleted = False


class OpenCLPacketPipeline(CpuPacketPipeline):
    pass


class Frame:
    def __init__(self, width, height, bytes_per_pixel):
        self.data = np.full((height, width, bytes_per_pixel), 7, np.uint8)

    def asarray(self, dtype=None):
        if self.data is None:
            _segfault()
        return {np.uint8: self.data, np.float32: self.data.view(np.float32)[..., 0]}[dtype]


class _FrameMap(dict):
    __missing__ = _segfault


class SyncMultiFrameListener:
    def __init__(self, frame_types=7):
        self.frame_types, self.device = frame_types, None

    def waitForNewFrame(self, frame_map=None, milliseconds=-1):
        if _state() == "frozen" or (milliseconds < 0 and _state() != "plugged"):
            time.sleep(3600)
        if _state() == "unplugged":
            self.device.lost = True  # a replug does not bring it back
        if not self.device.streaming():
            time.sleep(milliseconds / 1000)
            return None
        time.sleep(1 / 30)
        made = {"color": (FrameType.Color, Frame(1920, 1080, 4)), "depth": (FrameType.Depth, Frame(512, 424, 4))}
        frames = _FrameMap({name: frame for name, (kind, frame) in made.items() if kind & self.frame_types})
        frames["color"].data[:] = _filmed()[0]
        unreleased.append(frames)
        return frames

    def release(self, frames):
        unreleased.remove(frames)
        for frame in frames.values():
            frame.data[:] = 0  # an array that was not copied now shows rubbish
            frame.data = None


class Registration:
    def __init__(self, ir, colour):
        assert ir.fx and colour.fx, "the parameters are zero before the start"

    def apply(self, rgb, depth, undistorted, registered, enable_filter=True, bigdepth=None, color_depth_map=None):
        shapes = [frame.asarray(np.float32).shape for frame in (rgb, depth, undistorted, registered, bigdepth)]
        if shapes != [(1080, 1920), (424, 512), (424, 512), (424, 512), (1082, 1920)]:
            raise ValueError("Shape of a frame is invalid.")
        if enable_filter:
            bigdepth.asarray(np.float32)[:] = np.inf
            bigdepth.asarray(np.float32)[1:-1] = _filmed()[1]


class _NullDevice:
    def __getattr__(self, _):
        return _segfault


class _Device:
    def __init__(self, context, pipeline):
        self.drops = _state() == "no opencl" and isinstance(pipeline, OpenCLPacketPipeline)
        self.owners = [weakref.ref(context)]
        self.started = self.lost = False

    def streaming(self):
        if not all(owner() for owner in self.owners):
            _segfault()
        return self.started and not self.lost and not self.drops and len(self.owners) == 3

    def getSerialNumber(self):
        return b"012345"

    def setColorFrameListener(self, listener):
        listener.device = self
        self.owners.append(weakref.ref(listener))

    setIrAndDepthFrameListener = setColorFrameListener

    def start(self):
        self.started, self.lost = True, _state() == "dead"

    def getColorCameraParams(self):
        return COLOUR if self.started else SimpleNamespace(fx=0.0, fy=0.0, cx=0.0, cy=0.0)

    def getIrCameraParams(self):
        return SimpleNamespace(fx=366.9 if self.started else 0.0)

    def stop(self):
        if self.lost or _state() != "plugged":
            _hang()
        self.started = False

    def close(self):
        self.stop()


class Freenect2:
    def enumerateDevices(self):
        return int(_state() != "unplugged")

    def getDeviceSerialNumber(self, idx):
        return b"012345"

    def openDevice(self, name, pipeline=None):
        if not isinstance(name, bytes | int):
            raise TypeError("expected bytes, str found")
        if pipeline.deleted:
            _segfault()
        pipeline.deleted = True
        return _NullDevice() if _state() in ("busy", "unplugged") else _Device(self, pipeline)
