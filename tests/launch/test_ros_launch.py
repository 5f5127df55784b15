"""The launch files under ROS's own `launch`, from a workspace that `make ros` has built and that is sourced."""

from pathlib import Path

import psutil
import pytest

from harness import launch_scenarios as scenarios

# `launch` itself would import, as an empty namespace: the checkout has folders of that name.
launch_pytest = pytest.importorskip("launch_pytest", reason="needs ROS's own launch_pytest")
launch = pytest.importorskip("launch")
packages = pytest.importorskip("ament_index_python.packages")


def including(name, arguments):
    file = Path(packages.get_package_share_directory("jacky_bringup"), "launch", f"{name}.launch.yaml")
    source = launch.launch_description_sources.AnyLaunchDescriptionSource(str(file))
    include = launch.actions.IncludeLaunchDescription(source, launch_arguments=arguments.items())
    return launch.LaunchDescription([include, launch_pytest.actions.ReadyToTest()])


@launch_pytest.fixture
def companion(domain, home, tmp_path):
    return including("companion", scenarios.companion_arguments(tmp_path))


@launch_pytest.fixture
def memory(domain, home):
    return including("memory", {"embedder": "off"})


@pytest.mark.launch(fixture=companion)
def test_companion(graph):
    processes = scenarios.companion(graph, psutil.Process())
    yield  # launch shuts down
    assert scenarios.all_end(processes)


@pytest.mark.launch(fixture=memory)
def test_memory_alone(graph):
    processes = scenarios.memory_alone(graph, psutil.Process())
    yield
    assert scenarios.all_end(processes)
