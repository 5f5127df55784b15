"""What sight needs before it can run, for `jacky models` and `jacky doctor`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.findings import Finding
from jacky_common.settings import AnySetting, Settings
from jacky_perception import settings
from jacky_perception.camera import usb

SETTINGS: Mapping[str, Sequence[AnySetting]] = {"kinect": settings.KINECT_NODE, "bodies": settings.BODIES_NODE}


def _convert_detr(sources: Path, out: Path) -> None:
    from jacky_perception.objects.detr_conversion import convert  # noqa: PLC0415  (it loads onnx)

    convert(sources, out)


CONVERSIONS: Mapping[str, Callable[[Path, Path], None]] = {"detr": _convert_detr}


def models_needed(chosen: Mapping[str, Settings]) -> list[str]:
    """None unless pictures can come. With no kinect node, they come from another driver."""
    if "bodies" not in chosen or not all(chosen[node][settings.ALLOW_CAMERA] for node in chosen.keys() & SETTINGS):
        return []
    if (kinect := chosen.get("kinect")) and (source := kinect[settings.KINECT]) != "external":
        present = source in ("device", "synthetic") or Path(source).expanduser().exists()
        if not settings.has_source(kinect) or settings.is_clip(source) or not present:
            return []
    return [settings.POSE_MODEL, settings.OBJECT_MODEL]


def findings(chosen: Mapping[str, Settings]) -> Iterable[Finding]:
    if not (kinect := chosen.get("kinect")):
        return
    source = kinect[settings.KINECT]
    if not kinect[settings.ALLOW_CAMERA]:
        yield Finding(settings.ALLOW_CAMERA.name, "ok", "Off, so Jacky does not see.")
    elif source == "device":
        yield _library(kinect)
        yield from usb.findings()
    elif settings.has_source(kinect):
        try:
            from jacky_perception.sources.choice import source_for  # noqa: PLC0415  (it loads OpenCV)

            source_for(kinect).open()
        except JackyError as error:
            yield Finding("camera", "error", str(error))
        else:
            yield Finding("camera", "ok", source)


def _library(kinect: Settings) -> Finding:
    subject = "Kinect library"
    if settings.lacks_binding(kinect):
        cure = "Install libfreenect2 and run `make kinect`, or try kinect:=synthetic."
        return Finding(subject, "warning", "pylibfreenect2 is not installed, so Jacky does not see.", cure)
    from jacky_perception.sources import kinect as driver  # noqa: PLC0415  (it loads OpenCV)

    try:
        pipeline = driver.pipeline_class(driver.load_binding(), kinect[settings.PIPELINE])
    except JackyError as error:
        return Finding(subject, "warning", str(error))
    return Finding(subject, "ok", f"pylibfreenect2 with {pipeline.__name__}")
