"""The set-up names what a machine lacks before it compiles anything."""

import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path
from urllib.parse import quote

import pip
import pytest

SCRIPT = Path(__file__).parents[2] / "packaging" / "check-machine"


def nvcc_without(header):
    return f'case "$*" in *{header}*) exit 1 ;; esac'


def card(driver, capability):
    return f'case "$1" in *driver*) echo {driver} ;; *) echo {capability} ;; esac'


def toolkit(release):
    return f"echo 'Cuda compilation tools, release {release}, V{release}.1'"


@pytest.mark.parametrize(
    ("programs", "named"),
    [
        ({}, "nvidia-smi"),
        ({"nvidia-smi": ""}, "nvcc on the PATH"),
        ({"nvidia-smi": "", "nvcc": nvcc_without("cublas_v2.h")}, "cublas_v2.h"),
        ({"nvidia-smi": "", "nvcc": nvcc_without("nvml.h")}, "nvml.h"),
        ({"nvidia-smi": card("570.86.10", "8.9"), "nvcc": toolkit("12.4")}, "driver 580"),
        ({"nvidia-smi": card("580.65.06", "12.0"), "nvcc": toolkit("12.4")}, "12.8"),
        ({"nvidia-smi": card("580.65.06", "12.0"), "nvcc": toolkit("12.8")}, ""),
        ({"nvidia-smi": card("590.1", "8.9"), "nvcc": toolkit("12.0")}, ""),
    ],
)
def test_a_missing_part_of_cuda_is_named(tmp_path, programs, named):
    for name, body in programs.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / name).chmod(0o755)
    command = [shutil.which("sh"), SCRIPT, sys.executable, "cuda"]
    result = subprocess.run(command, env={"PATH": str(tmp_path)}, capture_output=True, text=True, check=False)
    assert result.returncode == bool(named)
    assert named in result.stderr


@pytest.mark.parametrize(
    ("builds", "has_card", "taken"),
    [(["2.13.0", "2.13.0+cpu"], False, ["torch-2.13.0+cpu"]), (["2.13.0"], False, []), (["2.13.0+cpu"], True, [])],
)
def test_with_no_card_pytorchs_cpu_build_is_taken_where_there_is_one(tmp_path, builds, has_card, taken):
    (folder := tmp_path / "index" / "torch").mkdir(parents=True)
    for build in builds:
        with zipfile.ZipFile(folder / f"torch-{build}-py3-none-any.whl", "w") as wheel:
            about = f"torch-{build}.dist-info"
            wheel.writestr(f"{about}/METADATA", f"Metadata-Version: 2.1\nName: torch\nVersion: {build}")
            wheel.writestr(f"{about}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any")
            wheel.writestr(f"{about}/RECORD", "")
    (folder / "index.html").write_text("".join(f'<a href="{quote(each.name)}">x</a>' for each in folder.iterdir()))
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\nexit {int(not has_card)}\n")
    (tmp_path / "nvidia-smi").chmod(0o755)
    venv.create(tmp_path / "venv", symlinks=True)
    (packages,) = (tmp_path / "venv" / "lib").glob("*/site-packages")
    (packages / "pip").symlink_to(Path(pip.__file__).parent)
    variables = {"PATH": f"{tmp_path}:/usr/bin:/bin", "PIP_CONFIG_FILE": os.devnull, "PIP_NO_CACHE_DIR": "1"}
    variables |= {"PIP_INDEX_URL": (tmp_path / "empty").as_uri(), "TORCH_INDEX": folder.parent.as_uri()}
    variables["PIP_DISABLE_PIP_VERSION_CHECK"] = "1"
    subprocess.run(["sh", SCRIPT.with_name("cpu-torch"), tmp_path / "venv/bin/python"], env=variables, check=True)
    assert [each.stem for each in packages.glob("torch-*")] == taken
