"""Prints requirements from pyproject.toml for pip: those of one extra, or else all that a system ROS does not bring."""

import sys
import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text(encoding="utf-8"))["project"]
wanted = project["optional-dependencies"][sys.argv[1]] if sys.argv[1:] else project["dependencies"]
print("\n".join(requirement for requirement in wanted if not requirement.startswith("ros-")))
