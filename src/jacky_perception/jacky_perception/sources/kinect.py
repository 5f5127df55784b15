"""The Kinect v2, through pylibfreenect2 0.1.4. The binding checks next to nothing, so the order here matters."""

import contextlib
import ctypes
import faulthandler
import importlib
import os
import signal
import time
import warnings
from collections.abc import Collection, Iterator
from typing import Any

import cv2
import numpy as np

from jacky_common.errors import JackyError
from jacky_perception.camera import usb
from jacky_perception.camera.frames import HD_WIDTH, QHD_WIDTH, Frame, Lens, millimetres
from jacky_perception.settings import PIPELINES

STALL_SECONDS = 4.0
OPEN_SECONDS = 60.0
"""OpenCL and CUDA compile their kernels first."""
CLOSE_SECONDS = 5.0
HD_HEIGHT = 1080
TRIED = "_JACKY_SILENT_PIPELINES"
"""Those that gave no frame, as OpenCL does with no device. A variable, since the node starts anew after each."""


class Kinect:
    def __init__(self, pipeline: str) -> None:
        self._pipeline = pipeline
        self._context: Any = None  # it owns the device, so it must outlive it
        self._device: Any = None
        self._tried: list[str] = []
        self._last_frame: float | None = None

    def open(self) -> None:
        binding = load_binding()
        self._tried = os.environ.get(TRIED, "").split()
        pipeline = pipeline_class(binding, self._pipeline, self._tried)
        binding.setGlobalLogger(None)  # or it would print at every attempt
        with _or_die(OPEN_SECONDS):
            self._context = self._context or binding.Freenect2()
            if not self._context.enumerateDevices():
                os.environ.pop(TRIED, None)  # it was the cable
                raise JackyError(usb.trouble() or "The Kinect does not answer. Check its power supply.")
            # The library deletes a pipeline when an attempt fails, so each gets a new one.
            device = self._context.openDevice(self._context.getDeviceSerialNumber(0), pipeline=pipeline())
            if not _is_open(device):
                raise JackyError(usb.trouble() or "The Kinect cannot be opened. Is another program using it?")
            self._device = device
            earlier = [] if pipeline.__name__ in self._tried else self._tried
            os.environ[TRIED], self._tried = " ".join([*earlier, pipeline.__name__]), earlier
            self._listener = binding.SyncMultiFrameListener(binding.FrameType.Color | binding.FrameType.Depth)
            device.setColorFrameListener(self._listener)
            device.setIrAndDepthFrameListener(self._listener)
            device.start()  # says nothing if it fails: then no frame comes
        colour = device.getColorCameraParams()  # known only after the start
        self._registration = binding.Registration(device.getIrCameraParams(), colour)
        self._lens = Lens(HD_WIDTH, HD_HEIGHT, colour.fx, colour.fy, colour.cx, colour.cy)
        self._undistorted, self._registered = binding.Frame(512, 424, 4), binding.Frame(512, 424, 4)
        self._big_depth = binding.Frame(HD_WIDTH, HD_HEIGHT + 2, 4)
        self._last_frame = time.monotonic()

    def read(self, wanted: bool) -> Frame | None:
        frames = self._listener.waitForNewFrame(milliseconds=500)
        if frames is None:
            return None
        self._forgive()
        self._last_frame = time.monotonic()
        try:
            return self._copied(frames["color"], frames["depth"]) if wanted else None
        finally:
            self._listener.release(frames)

    def stalled(self) -> bool:
        """An unplug raises nothing, and a library built without C++11 threads does not even time out."""
        return self._last_frame is not None and time.monotonic() - self._last_frame > STALL_SECONDS

    def close(self) -> None:
        if self._device is not None:
            with _or_die(CLOSE_SECONDS):
                self._device.stop()
                self._device.close()
            self._forgive()
        self._device = self._last_frame = None

    def _forgive(self) -> None:
        if os.environ.get(TRIED) != (tried := " ".join(self._tried)):
            os.environ[TRIED] = tried

    def _copied(self, colour: Any, depth: Any) -> Frame:
        self._registration.apply(colour, depth, self._undistorted, self._registered, bigdepth=self._big_depth)
        big_depth = self._big_depth.asarray(np.float32)[1:-1]  # its first and last rows are a margin
        # The sensor has 512 columns, so nothing is lost at this size.
        metric = cv2.resize(big_depth, (QHD_WIDTH, HD_HEIGHT // 2), interpolation=cv2.INTER_NEAREST)
        bgr = cv2.cvtColor(colour.asarray(np.uint8), cv2.COLOR_BGRA2BGR)
        return Frame(bgr, millimetres(metric), self._lens).mirrored()  # the Kinect's pictures are a mirror's


def load_binding() -> Any:
    try:
        with warnings.catch_warnings(action="ignore"):  # it imports pkg_resources
            return importlib.import_module("pylibfreenect2")
    except ImportError as error:
        raise JackyError(
            f"pylibfreenect2 does not load ({error}). Put libfreenect2 on the library path and run `make kinect`."
        ) from None


def pipeline_class(binding: Any, choice: str, tried: Collection[str] = ()) -> Any:
    """The binding has only those pipelines that libfreenect2 was built with."""
    built = [name for name, kind in PIPELINES.items() if hasattr(binding, kind)]
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")) and "opengl" in built:
        built.remove("opengl")  # it would end the process
    if choice not in ("auto", *built):
        raise JackyError(f"libfreenect2 cannot use the pipeline {choice} here. It can use: {', '.join(built)}.")
    untried = [name for name in built if PIPELINES[name] not in tried] or built
    return getattr(binding, PIPELINES[untried[0] if choice == "auto" else choice])


def _is_open(device: Any) -> bool:
    """A failed open gives an object around a null pointer, which no call reveals but by crashing. So a child tries."""
    libc = ctypes.CDLL(None)
    with warnings.catch_warnings(action="ignore"):  # of forking with threads: the child takes no lock
        child = os.fork()
    if not child:
        try:
            libc.signal(signal.SIGSEGV, libc._exit)  # no core dump, and no crash report
            device.getSerialNumber()
            os._exit(0)
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


@contextlib.contextmanager
def _or_die(seconds: float) -> Iterator[None]:
    """These calls can hang while they hold the interpreter's lock, which only faulthandler's thread does not need."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=2)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
