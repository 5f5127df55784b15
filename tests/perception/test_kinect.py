"""The driver against a stand-in for its binding, and what `jacky doctor` says of it."""

import gc
import subprocess
import sys

import numpy as np
import pytest

from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_perception import readiness, settings
from jacky_perception.camera import usb
from jacky_perception.sources import kinect
from jacky_perception.sources.kinect import Kinect
from jacky_perception.sources.synthetic import scene

from harness.live_graph import until


def opened():
    camera = Kinect("auto")
    camera.open()
    gc.collect()
    return camera


def chosen(**given):
    return {
        "kinect": Settings("kinect", settings.KINECT_NODE, given),
        "bodies": Settings("bodies", settings.BODIES_NODE),
    }


def test_pictures_are_unmirrored_registered_and_outlive_their_buffers(device):
    frame = opened().read(wanted=True)
    truth, small = scene(0), frame.at_width(960)
    assert frame.colour.shape == (1080, 1920, 3)
    assert np.abs(small.colour.astype(int) - truth.colour).mean() < 1
    assert np.array_equal(small.depth[:, :-16], truth.depth[:, :-16])
    assert not small.depth[:, -16:].any()  # zero, NaN, infinity and a negative number
    assert (frame.lens.cx, frame.lens.cy) == pytest.approx((1919 - 954.9, 523.7))


def test_the_cloud_is_not_mirrored(device):
    cloud = opened().read(wanted=True).cloud()
    above_the_head = cloud[(cloud["x"] < 3) & (cloud["z"] > 0.8)]
    assert len(above_the_head) > 10
    assert above_the_head["y"].min() > 0.3  # the right hand of someone who faces the camera is on the camera's left


def test_memory_does_not_grow_by_the_frame(device):
    camera = opened()
    for number in range(6):
        assert (camera.read(wanted=bool(number % 2)) is not None) == number % 2
    assert sys.modules["pylibfreenect2"].unreleased == []


def test_a_missing_or_busy_device_is_an_error_and_not_a_crash_and_opens_later(device):
    camera = Kinect("cpu")
    for state in ("unplugged", "busy", "busy"):
        device.write_text(state)
        with pytest.raises(JackyError, match="Kinect"):
            camera.open()
        assert not camera.stalled()
    device.write_text("plugged")
    camera.open()
    assert camera.read(wanted=True)
    camera.close()


@pytest.mark.parametrize(("at_start", "later"), [("plugged", "unplugged"), ("dead", "dead")])
def test_an_unplug_or_a_failed_start_is_noticed(device, monkeypatch, at_start, later):
    monkeypatch.setattr(kinect, "STALL_SECONDS", 0.2)
    device.write_text(at_start)
    camera = opened()
    device.write_text(later)
    assert camera.read(wanted=True) is None
    until(camera.stalled)


def test_a_stop_that_hangs_ends_the_process(device):
    program = (
        "from jacky_perception.sources import kinect; kinect.CLOSE_SECONDS = 0.2; camera = kinect.Kinect('cpu');"
        f"camera.open(); open({str(device)!r}, 'w').write('unplugged'); camera.close()"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=120)
    assert result.returncode == 1
    assert "Timeout" in result.stderr


def test_the_pipeline_is_the_fastest_that_was_built_or_the_one_chosen(device):
    binding = kinect.load_binding()
    assert kinect.pipeline_class(binding, "auto") is binding.OpenCLPacketPipeline
    assert kinect.pipeline_class(binding, "cpu") is binding.CpuPacketPipeline
    with pytest.raises(JackyError, match="can use: opencl, cpu"):
        kinect.pipeline_class(binding, "cuda")
    assert [finding.subject for finding in readiness.findings(chosen())] == [
        "Kinect library",
        "Kinect USB",
        "Kinect udev rule",
    ]


def test_doctor_tells_a_slow_port_and_a_missing_rule(tmp_path):
    def levels():
        return [finding.level for finding in usb.findings(tmp_path)]

    assert levels() == ["warning", "warning"]
    (rules := tmp_path / "etc/udev/rules.d").mkdir(parents=True)
    (rules / "90-kinect2.rules").write_text('ATTR{idVendor}=="045e", ATTR{idProduct}=="02c4", MODE="0666"')
    assert levels() == ["warning", "ok"]
    (port := tmp_path / "sys/bus/usb/devices/2-1").mkdir(parents=True)
    for name, value in {"idVendor": "045e", "idProduct": "02d8", "speed": 480, "busnum": 2, "devnum": 7}.items():
        (port / name).write_text(f"{value}\n")
    assert "USB 3" in next(usb.findings(tmp_path)).cure
    assert levels() == ["warning", "warning"]
    (port / "speed").write_text("5000\n")
    (tmp_path / "dev/bus/usb/002").mkdir(parents=True)
    (tmp_path / "dev/bus/usb/002/007").touch()
    assert levels() == ["ok", "ok"]


def test_models_are_fetched_only_if_pictures_can_come(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "pylibfreenect2", None)
    (clip := tmp_path / "clip.csv").touch()
    for source in ("device", "off", str(clip), "no/such/folder"):
        assert readiness.models_needed(chosen(kinect=source)) == []
    assert readiness.models_needed(chosen(kinect="synthetic", allow_camera=False)) == []
    for source in ("synthetic", "external", str(tmp_path)):
        assert settings.POSE_MODEL in readiness.models_needed(chosen(kinect=source))
    assert "make kinect" in next(iter(readiness.findings(chosen()))).cure


def test_a_pipeline_that_gives_no_frame_is_passed_over_in_the_next_life_and_one_that_does_is_kept(device):
    device.write_text("no opencl")
    assert [opened().read(wanted=True) is not None for _ in range(3)] == [False, True, True]
