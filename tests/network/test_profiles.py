import fcntl
import os
from xml.etree import ElementTree

import pytest

from jacky_common import dds


@pytest.fixture(autouse=True)
def environment(monkeypatch):
    monkeypatch.setattr(os, "environ", os.environ | {"ROS_STATIC_PEERS": "192.0.2.2"})


def test_a_private_process_inherits_nothing_from_one_that_faces_the_network():
    dds.face_lan()
    assert os.environ["ROS_STATIC_PEERS"] == "192.0.2.2"
    dds.keep_private()
    assert {os.environ[name] for name in dds.PROFILE_VARIABLES} == {str(dds.PRIVATE_PROFILE)}
    assert os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] == "SYSTEM_DEFAULT" and "ROS_STATIC_PEERS" not in os.environ


def test_static_peers_reach_a_node_that_faces_the_network_through_a_private_launcher():
    dds.keep_private()
    dds.keep_private()
    dds.face_lan()
    assert os.environ["ROS_STATIC_PEERS"] == "192.0.2.2"


def test_jazzys_profile_differs_only_in_its_spelling():
    kilted, jazzy = (
        ElementTree.canonicalize(from_file=file, strip_text=True) for file in (dds.LAN_PROFILE, dds.LAN_JAZZY_PROFILE)
    )
    assert jazzy == kilted.replace("heartbeat_period", "heartbeatPeriod") != kilted


def test_only_image_segments_and_ports_that_nobody_holds_are_swept(tmp_path):
    sizes = {"dead": dds.SEGMENT_BYTES, "live": dds.SEGMENT_BYTES, "small": 9, "port7411": 9}
    for name, size in sizes.items():
        with (tmp_path / f"fastdds_{name}").open("wb") as segment:
            segment.truncate(size)
        (tmp_path / f"fastdds_{name}_el").touch()
    (tmp_path / "sem.fastdds_port7411_mutex").touch()
    with (tmp_path / "fastdds_live_el").open() as held:
        fcntl.flock(held, fcntl.LOCK_EX)
        dds.sweep_segments(tmp_path)
    assert {file.name.split("_")[1] for file in tmp_path.glob("*fastdds*")} == {"live", "small"}
