import json
import sys

import pytest

from jacky_common.files import paths
from jacky_common.lifecycle.health import Health
from jacky_common.settings import settings_file
from jacky_console import checkup

from harness.launch_scenarios import jacky


def test_each_fault_is_named_with_its_cure(domain, tmp_path, monkeypatch):
    monkeypatch.setenv("JACKY_MODELS", str(tmp_path / "no models"))
    paths.write_private(settings_file("cortex"), "memory_max_turns: 99\n")

    done = jacky("doctor", "--json")

    found = {row["subject"]: row for row in map(json.loads, done.stdout.splitlines())}
    assert done.returncode == 1
    assert "Run `jacky models fetch whisper-base`" in found["model whisper-base"]["detail"]
    assert "from 1 to 50" in found["cortex settings"]["detail"]
    assert "CPU" in found["language model engine"]["detail"]
    assert {"/dev/shm", "ROS", "graph", "data folder"} <= set(found)


def test_another_middleware_is_refused_with_the_cure(monkeypatch):
    monkeypatch.setenv("RMW_IMPLEMENTATION", "rmw_cyclonedds_cpp")
    assert jacky("doctor").stderr.endswith("Start it with RMW_IMPLEMENTATION=rmw_fastrtps_cpp.\n")


def test_a_second_ros_in_the_shell_is_refused(tmp_path, monkeypatch):
    if "ros_wheels_bootstrapper" not in sys.modules:
        pytest.skip("only the ROS wheels can meet a second ROS")
    (tmp_path / "rclpy.py").touch()
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "another is sourced in this shell" in jacky("doctor").stderr


def test_a_data_folder_that_is_a_file_is_an_error(home):
    home.touch()
    assert checkup.home().level == "error"


def test_missing_shared_memory_has_a_cure(tmp_path):
    assert checkup.shared_memory(tmp_path).level == "ok"
    assert checkup.shared_memory(tmp_path / "gone").cure


def test_a_running_nodes_trouble_is_passed_on():
    health = {"cortex": Health(ready=True, failed=True, troubles={"model": "It is on the CPU."})}
    assert [(f.level, f.detail) for f in checkup.running_nodes(health)] == [("error", "It is on the CPU.")]
