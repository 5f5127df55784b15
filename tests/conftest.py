import os
import re
import shutil
from pathlib import Path

import pytest

from jacky_common.isolation import dds

ROOT = Path(__file__).parents[1]
SLOW = (
    "console/page/browser", "console/test_chat.py", "core", "cortex/test_server.py", "faults", "network",
    "memory/steering/test_days.py", "sim/test_whole_loop.py", "tools/connections/test_in_graph.py",
    "tools/house/test_real_house.py", "tools/robot/test_on_another_host.py", "tools/test_wayland.py",
    "voice/test_profiles.py", "voice/test_voice_graph.py",
)  # fmt: skip
"""The suites that `make test` leaves to `make test-all`: browsers, several machines, real servers and whole graphs."""

dds.keep_private()  # before rclpy starts a thread

from harness.live_graph import Graph, free_domain  # noqa: E402


def pytest_itemcollected(item):
    if any(item.path.is_relative_to(ROOT / "tests" / suite) for suite in SLOW):
        item.add_marker("slow")


def pytest_collection_modifyitems(items):
    """Files that start nodes take longest. They go first, so that the test processes end together."""
    files = {item.path for item in items}
    long = {file for file in files if re.search(rb"live_graph|launch_scenarios", file.read_bytes())}
    items.sort(key=lambda item: item.path not in long)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test sees the settings or data of whoever runs it."""
    folder = tmp_path / "home"
    monkeypatch.setenv("JACKY_HOME", str(folder))
    return folder


@pytest.fixture
def domain(monkeypatch):
    with free_domain() as number:
        monkeypatch.setenv("ROS_DOMAIN_ID", str(number))
        yield number


@pytest.fixture
def graph(domain, tmp_path):
    with Graph(tmp_path) as running:
        yield running


@pytest.fixture(scope="session")
def data():
    folder = Path(os.environ.get("JACKY_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip(f"public test data is not at {folder}; set JACKY_TEST_DATA")
    return folder


@pytest.fixture(scope="session")
def needs():
    """`needs("Xvfb", "pactl")` skips the test where one of these programs is missing."""

    def check(*programs):
        if missing := [program for program in programs if not shutil.which(program)]:
            pytest.skip(f"needs {', '.join(missing)}")

    return check
