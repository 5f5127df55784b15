"""The source that the setting `kinect` names."""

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
    from jacky_perception.sources import bag, clip, folder  # noqa: PLC0415  (rosbags is slow to load)

    moments = {"bag": bag.moments, "clip": clip.moments, "folder": folder.moments}[settings.recording(name)]
    return Paced(partial(moments, Path(name).expanduser()), mirrored=chosen[settings.MIRRORED])
