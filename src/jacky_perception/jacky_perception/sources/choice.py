"""The source that the setting `kinect` names."""

import importlib
from functools import partial
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_perception import settings
from jacky_perception.sources import clip, folder, synthetic
from jacky_perception.sources.kinect import Kinect
from jacky_perception.sources.protocol import Paced, Source


def source_for(chosen: Settings) -> Source:
    name = chosen[settings.KINECT]
    if name == "device":
        return Kinect(chosen[settings.PIPELINE])
    if name == "synthetic":
        return Paced(synthetic.moments)
    path = Path(name).expanduser()
    try:
        path.stat()
        is_bag = (path / "metadata.yaml").exists() or path.suffix in (".bag", ".mcap", ".db3")
    except OSError as error:
        words = "device, synthetic, external, off, or the path of a recording"
        raise JackyError(f"kinect must be {words}. {str(path)[:200]}: {error.strerror}.") from None
    if is_bag:
        moments = importlib.import_module("jacky_perception.sources.bag").moments  # rosbags is slow to import
    elif path.is_dir():
        moments = folder.moments
    elif settings.is_clip(name):
        moments = clip.moments
    else:
        raise JackyError(f"{path} is no bag (.mcap, .db3, .bag), folder of pictures, or skeleton clip (.csv).")
    return Paced(partial(moments, path), mirrored=chosen[settings.MIRRORED])
