"""The settings of the kinect and bodies nodes."""

import importlib.util
from pathlib import Path
from typing import Literal

from jacky_common.errors import JackyError
from jacky_common.settings import LANGUAGE, AnySetting, Setting, Settings

POSE_MODEL = "blazepose"
OBJECT_MODEL = "detr-resnet-50"
LINK = "kinect2_link"
RAW_BODIES = "kinect2/bodies"
"""The topic of skeletons that a source brings with it, in place of pictures."""
YIELD = "kinect2/yield"
"""The topic on which the bodies node asks for few frames, while Jacky listens or talks."""
COMPRESSED_COLOR = "kinect2/qhd/image_color/compressed"
COMPRESSED_DEPTH = "kinect2/sd/image_depth_rect/compressed"

PIPELINES = {
    "cuda": "CudaPacketPipeline",
    "opencl": "OpenCLPacketPipeline",
    "opengl": "OpenGLPacketPipeline",
    "cpu": "CpuPacketPipeline",
}
"""The binding's class for each, fastest first."""

ALLOW_CAMERA = Setting("allow_camera", True, "Let Jacky use the camera.")
YIELD_TO_VOICE = Setting("yield_to_voice", True, "Look only a few times a second while Jacky listens or talks.")


def recording(name: str) -> Literal["bag", "folder", "clip"]:
    """What kind of recording a path has."""
    path = Path(name).expanduser()
    words = "device, synthetic, external, off, or the path of a recording"
    try:
        path.stat()
        if (path / "metadata.yaml").exists() or path.suffix in (".bag", ".mcap", ".db3"):
            return "bag"
    except OSError as error:
        raise JackyError(f"kinect must be {words}. {str(path)[:200]}: {error.strerror}.") from None
    if name and (path.is_dir() or is_clip(name)):
        return "folder" if path.is_dir() else "clip"
    raise JackyError(f"{path} is no bag (.mcap, .db3, .bag), folder of pictures, or skeleton clip (.csv).")


KINECT = Setting(
    "kinect",
    "device",
    "The camera: device, synthetic, external (another driver), off, or the path of a bag, a folder or a CSV file.",
    needs_restart=True,
    check=lambda name: name in ("device", "synthetic", "external", "off") or recording(name),
)
PIPELINE = Setting(
    "pipeline", "auto", "What decodes the Kinect's depth.", choices=("auto", *PIPELINES), needs_restart=True
)
MIRRORED = Setting(
    "mirrored", False, "The recording's pictures are mirrored, as the Kinect SDK's are.", needs_restart=True
)

COMPRESSED_RATE = Setting(
    "compressed_rate", 15, "Compressed frames a second, which are what a robot sends over the network.", limits=(1, 30)
)

HEIGHT = Setting("height", 0.0, "The camera's height above the floor in metres; 0 if unknown.", limits=(0, 10))
TILT = Setting("tilt", 0.0, "How far the camera looks down, in radians; negative is up.", limits=(-1.57, 1.57))
GREET = Setting("greet", True, "Say hello to someone who waves.")
FRAME = Setting("frame", LINK, "The skeletons' frame: at the colour camera, x forward and z up.")
COLOR_TOPIC = Setting("color_topic", "kinect2/qhd/image_color", "The colour images.", needs_restart=True)
DEPTH_TOPIC = Setting(
    "depth_topic", "kinect2/qhd/image_depth_rect", "Depth that is registered to them.", needs_restart=True
)
INFO_TOPIC = Setting("info_topic", "kinect2/qhd/camera_info", "Their calibration.", needs_restart=True)

KINECT_NODE: tuple[AnySetting, ...] = (ALLOW_CAMERA, KINECT, PIPELINE, MIRRORED, COMPRESSED_RATE)
BODIES_NODE: tuple[AnySetting, ...] = (
    *(ALLOW_CAMERA, YIELD_TO_VOICE, LANGUAGE, HEIGHT, TILT, GREET),
    *(FRAME, COLOR_TOPIC, DEPTH_TOPIC, INFO_TOPIC),
)


def lacks_binding(kinect: Settings) -> bool:
    return kinect[KINECT] == "device" and importlib.util.find_spec("pylibfreenect2") is None


def has_source(kinect: Settings) -> bool:
    """Whether the kinect node has anything to publish, now or once it is plugged in."""
    return kinect[KINECT] not in ("off", "external") and not lacks_binding(kinect)


def is_clip(source: str) -> bool:
    return source.lower().endswith(".csv")
