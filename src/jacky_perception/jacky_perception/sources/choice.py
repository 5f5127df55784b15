"""The source that the setting `kinect` names."""

import importlib
from functools import partial
from pathlib import Path

from jacky_common.settings import Settings
from jacky_perception import settings
from jacky_perception.sources import synthetic
from jacky_perception.sources.kinect import Kinect
from jacky_perception.sources.protocol import Paced, Source


def source_for(chosen: Settings) -> Source:
    name = chosen[settings.KINECT]
    if name == "device":
        return Kinect(chosen[settings.PIPELINE])
    if name == "synthetic":
        return Paced(synthetic.moments)
    kind = settings.recording(name)
    reader = importlib.import_module(f"jacky_perception.sources.{kind}")  # rosbags is slow to import
    return Paced(partial(reader.moments, Path(name).expanduser()), mirrored=chosen[settings.MIRRORED])
