"""Jacky's sight: the Kinect v2, skeletons, and the tools that look."""

import os

MAX_PIXELS = 64_000_000

# OpenCV reads this as it loads, and then refuses a larger picture by its header, before it takes gigabytes.
os.environ.setdefault("OPENCV_IO_MAX_IMAGE_PIXELS", str(MAX_PIXELS))
