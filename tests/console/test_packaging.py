"""The wheel's and colcon's descriptions of the project agree with its source."""

import ast
import importlib.metadata
import re
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from jacky_console.main import VERSION

ROOT = Path(__file__).parents[2]
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PACKAGES = [ROOT / folder for folder in PYPROJECT["tool"]["scikit-build"]["wheel"]["packages"]]
each_package = pytest.mark.parametrize("package", PACKAGES, ids=lambda package: package.name)


def imported(package):
    names = set()
    for file in package.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module)
    return {name.split(".")[0] for name in names} - sys.stdlib_module_names - {package.name}


def is_ros(name):
    return re.fullmatch(r"jacky_.*|rclpy|tf2_ros|rosidl_.*|.*_(msgs|srvs|interfaces)", name)


@each_package
def test_package_xml_names_every_ros_package_that_is_imported(package):
    manifest = (package.parent / "package.xml").read_text()
    assert set(filter(is_ros, imported(package))) <= set(re.findall("<exec_depend>(.*)<", manifest))
    assert f"<version>{VERSION}<" in manifest


@each_package
def test_every_node_is_an_executable_of_its_package(package):
    scripts = re.findall(r'"(\w+_node) = ', (package.parent / "setup.py").read_text())
    assert sorted(scripts) == sorted(file.stem for file in package.glob("*_node.py") if "def main(" in file.read_text())


def test_every_imported_library_is_a_pinned_dependency():
    pins = dict(line.split("==") for line in (ROOT / "constraints.txt").read_text().split())
    pins = {canonicalize_name(name): version for name, version in pins.items()}
    wanted = {canonicalize_name(r.name): r for r in map(Requirement, PYPROJECT["project"]["dependencies"])}
    providers = importlib.metadata.packages_distributions()
    for name in {name for package in PACKAGES for name in imported(package) if not is_ros(name)}:
        assert wanted.keys() & set(map(canonicalize_name, providers[name])), name
    for name in wanted.keys() - {"pip"}:
        assert wanted[name].specifier.contains(pins[name]), name
    assert PYPROJECT["project"]["version"] == VERSION
