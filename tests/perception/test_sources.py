"""Recordings, other drivers' images, and the cloud."""

from dataclasses import asdict
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
from builtin_interfaces.msg import Time
from rclpy.serialization import serialize_message
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore
from sensor_msgs.msg import CompressedImage, Image
from std_msgs.msg import Header

from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_perception import settings
from jacky_perception.camera import messages
from jacky_perception.camera.frames import Lens
from jacky_perception.camera.pictures import Pairing, frame_from
from jacky_perception.sources import folder
from jacky_perception.sources.choice import source_for
from jacky_perception.sources.protocol import Moment, Paced
from jacky_perception.sources.synthetic import FIGURE_DISTANCE, scene

SMALL = scene(0).at_width(160)
ROW = "0," + "0.1,0.2,2.5,2," * 25


def first(path, **given):
    source = source_for(Settings("kinect", settings.KINECT_NODE, {"kinect": str(path), **given}))
    source.open()
    return source.read(wanted=True)


def stamped(seconds):
    return SimpleNamespace(header=Header(stamp=Time(sec=int(seconds), nanosec=round(seconds % 1 * 1e9))))


def write_bag(path, topics, plugin=StoragePlugin.MCAP):
    with Writer(path, version=8, storage_plugin=plugin) as bag:
        for at, (topic, message) in enumerate(topics.items()):
            kind = f"sensor_msgs/msg/{type(message).__name__}"
            connection = bag.add_connection(topic, kind, typestore=get_typestore(Stores.ROS2_JAZZY))
            bag.write(connection, at, serialize_message(message))
    return path


@pytest.mark.parametrize("plugin", list(StoragePlugin))
def test_a_bag_gives_its_registered_depth_and_its_calibration(tmp_path, plugin):
    lens, header = Lens(160, 90, 90.0, 91.0, 80.0, 44.0), stamped(5).header
    topics = {
        "/kinect2/sd/image_depth_rect": messages.image(np.ones((424, 512), np.uint16), header),
        "/kinect2/sd/camera_info": messages.camera_info(Lens.typical(512, 424), header),
        "/kinect2/qhd/image_depth_rect": messages.image(SMALL.depth, header),
        "/kinect2/qhd/image_color": messages.image(SMALL.colour, header),
        "/kinect2/qhd/camera_info": messages.camera_info(lens, header),
    }
    bag = write_bag(tmp_path / "bag", topics, plugin)
    for frame in (first(bag), first(next(bag.glob("bag*")))):
        assert np.array_equal(frame.colour, SMALL.colour)
        assert np.array_equal(frame.depth, SMALL.depth)
        assert asdict(frame.lens) == pytest.approx(asdict(lens))


def test_a_bag_of_compressed_colour_alone_plays(tmp_path):
    png = CompressedImage(format="png", data=cv2.imencode(".png", SMALL.colour)[1].tobytes())
    frame = first(write_bag(tmp_path / "bag", {"/camera/image_raw/compressed": png}))
    assert np.array_equal(frame.colour, SMALL.colour)
    assert frame.depth is None


def test_a_folder_pairs_its_pictures_in_the_order_of_their_numbers(tmp_path):
    for kind in ("rgb", "Depth"):
        (tmp_path / kind).mkdir()
    for number in range(1, 31):
        cv2.imwrite(str(tmp_path / f"rgb/{number}.PNG"), np.full((9, 16, 3), number, np.uint8))
        cv2.imwrite(str(tmp_path / f"Depth/{number}.png"), np.full((18, 32), 100 * number, np.uint16))
    (tmp_path / "rgb/._1.png").write_text("what macOS leaves")
    frames = [moment.content() for moment in folder.moments(tmp_path)]
    assert [(f.colour[0, 0, 0], f.depth[0, 0]) for f in frames] == [(n, 100 * n) for n in range(1, 31)]


def test_a_mirrored_recording_is_turned_round(tmp_path):
    cv2.imwrite(str(tmp_path / "a.png"), SMALL.mirrored().colour)
    assert np.array_equal(first(tmp_path, mirrored=True).colour, SMALL.colour)


@pytest.mark.parametrize(
    "text",
    [
        ROW + "\n",
        ROW.replace(",", ";").replace(".", ","),
        ROW.replace(",", "\t"),
        "\ufeff\r\n" + ROW[:-1].replace(",", ", ") + "\r\n\r\n",
    ],
)
def test_a_clip_comes_in_the_axes_of_ros(tmp_path, text):
    (tmp_path / "clip.CSV").write_bytes(text.encode())
    [body] = first(tmp_path / "clip.CSV")
    assert body.joints.tolist() == [[2.5, 0.1, 0.2]] * 25


@pytest.mark.parametrize(
    ("files", "path", "cause"),
    [
        ({}, "sinthetic", "must be device, synthetic"),
        ({}, ".", "no colour pictures"),
        ({"a.txt": "hello"}, "a.txt", "is no bag"),
        ({"a.mcap": "hello"}, "a.mcap", "cannot be read as a bag"),
        ({"a.csv": ""}, "a.csv", "empty"),
        ({"a.csv": ROW[:-4]}, "a.csv", "line 1 has 100 values"),
        ({"a.csv": ROW.replace("2.5", "nan")}, "a.csv", "in metres"),
        ({"a.csv": ROW.replace("2.5", "2500")}, "a.csv", "in metres"),
        ({"a.csv": ROW.replace("2.5", "Z")}, "a.csv", "no header"),
        ({"a.png": np.zeros((5000, 1), np.uint8)}, ".", "times as long"),
        ({"a.png": ""}, ".", "a.png is damaged"),
        ({"a.png": SMALL.colour, "depth.png": SMALL.colour}, ".", "16-bit"),
        ({"a.png": SMALL.colour, "depth.png": np.ones((424, 512), np.uint16)}, ".", "registered"),
        ({"a.png": SMALL.colour, "b.png": SMALL.colour, "depth.png": SMALL.depth}, ".", "one for each"),
    ],
)
def test_a_bad_recording_is_refused_with_its_cause(tmp_path, files, path, cause):
    for name, content in files.items():
        (tmp_path / name).write_text(content) if isinstance(content, str) else cv2.imwrite(tmp_path / name, content)
    with pytest.raises(JackyError, match=cause):
        first(tmp_path / path)


def test_a_recording_keeps_its_pace_loops_and_does_not_hurry_after_a_hold_up():
    now, times = [0.0], []

    def sleep(seconds):
        now[0] += seconds

    source = Paced(lambda: [Moment(at, list) for at in (7.0, 7.1, 7.3)], clock=lambda: now[0], sleep=sleep)
    source.open()
    for number in range(6):
        source.read(wanted=True)
        times.append(now[0])
        sleep(60 * (number == 3))
    assert np.diff(times) == pytest.approx([0.1, 0.2, 1 / 30, 60, 0.2 - 1 / 30])


def test_another_drivers_encodings_and_padding_are_read():
    padded = np.pad(SMALL.colour[..., ::-1].reshape(90, -1), ((0, 0), (0, 4)))
    colour = Image(width=160, height=90, step=484, encoding="rgb8", data=padded.tobytes())
    metres = (SMALL.depth / 1000).astype(">f4")
    metres[0, :2] = np.nan, np.inf
    depth = Image(width=160, height=90, step=640, encoding="32FC1", is_bigendian=1, data=metres.tobytes())
    frame = frame_from(colour, depth, None)
    assert np.array_equal(frame.colour, SMALL.colour)
    assert np.array_equal(frame.depth[1:], SMALL.depth[1:])
    assert frame.depth[0, :2].tolist() == [0, 0]
    colour.height = 91
    with pytest.raises(JackyError, match="bytes"):
        frame_from(colour, None, None)


def test_colour_gets_the_depth_of_its_own_frame_though_messages_are_lost():
    pairing, colours, depths = Pairing(), *([stamped(9 + n / 30) for n in range(4)] for _ in range(2))
    assert pairing.depth(depths[0]) is None
    assert pairing.colour(colours[1], 0) is None
    assert pairing.depth(depths[1]) == (colours[1], depths[1])
    assert pairing.depth(depths[2]) is None
    assert pairing.colour(colours[2], 0) == (colours[2], depths[2])


def test_colour_goes_on_alone_once_no_depth_comes_but_a_repeated_frame_is_not_new():
    pairing = Pairing()
    assert pairing.colour(stamped(1), now=0) is None
    assert pairing.colour(stamped(3), now=2) == (stamped(3), None)
    assert pairing.colour(stamped(3), now=3) is None


def test_sensor_msgs_py_reads_our_cloud():
    reader = pytest.importorskip("sensor_msgs_py.point_cloud2", reason="sensor_msgs_py comes only with a system ROS")
    points = reader.read_points(messages.cloud(scene(0).cloud(), Header()), skip_nans=True)
    assert len(points) == 480 * 270
    assert points["z"].min() == pytest.approx(-1, abs=0.02)  # the floor
    chest = points[(abs(points["y"]) < 0.05) & (abs(points["z"] - 0.2) < 0.05) & (points["x"] < 3)]
    assert chest["x"] == pytest.approx(FIGURE_DISTANCE)
    assert set(chest["rgb"].copy().view(np.uint32) & 0xFFFFFF) == {0xBE463C}  # the red shirt
