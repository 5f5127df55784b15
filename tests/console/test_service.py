"""The user unit, as systemd's own programs read it. No test here reaches a running systemd."""

import os
import subprocess
import sys

import pytest

from jacky_common.errors import JackyError
from jacky_console.launcher import unit_file
from jacky_console.main import main

MEMORY = ["memory", "embedder:=off"]


@pytest.fixture
def unit(needs, domain, tmp_path, monkeypatch):
    needs("systemctl", "systemd-analyze")
    (tmp_path / "run").mkdir()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(tmp_path / "run"))
    monkeypatch.setenv("SYSTEMD_OFFLINE", "1")
    monkeypatch.delenv("DBUS_SESSION_BUS_ADDRESS", raising=False)
    return tmp_path / "config" / "systemd" / "user" / "jacky.service"


def test_systemd_reads_back_what_was_meant(unit, tmp_path):
    odd = 'my "100%h" $HOME ${X} \\n; ü'
    unit.parent.mkdir(parents=True)
    unit.write_text(
        unit_file.text(
            [sys.executable, odd, ";"], folder=f"/{odd} ", environment={"JACKY_HOME": odd}, with_desktop=True
        )
    )
    verify = ["systemd-analyze", "--user", "--man=no", "verify", str(unit)]

    plain = subprocess.run(verify, capture_output=True, text=True, check=True)
    dump = subprocess.check_output(verify, env=os.environ | {"SYSTEMD_LOG_LEVEL": "debug"}, text=True)

    assert "jacky.service" not in plain.stderr
    assert f"Environment: JACKY_HOME={odd}\n" in dump
    assert f"WorkingDirectory: /{odd} \n" in dump
    assert r' "my \"100%h\" \$HOME \${X} \\n; ü" ";"' in dump  # as a shell would quote them


def test_install_enables_the_unit_and_uninstall_removes_it(unit, home):
    wanted = unit.parent / "default.target.wants" / unit.name

    assert main(["service", "install", "--headless", *MEMORY, "--no-start"]) == 0
    assert wanted.resolve() == unit
    assert '"run" "memory" "embedder:=off"\n' in unit.read_text()
    assert f'Environment="JACKY_HOME={home}"' in unit.read_text()

    assert main(["service", "uninstall"]) == 0
    assert not unit.exists()
    assert not wanted.is_symlink()


def test_a_wrong_argument_and_the_users_own_unit_change_nothing(unit, capsys):
    assert main(["service", "install", "langauge:=de"]) == 1
    assert not unit.exists()
    unit.parent.mkdir(parents=True)
    unit.write_text("[Service]\n")
    assert [main(["service", "install", *MEMORY]), main(["service", "uninstall"])] == [1, 1]
    assert unit.read_text() == "[Service]\n"
    assert capsys.readouterr().err.count("was not written by Jacky") == 2


def test_a_sourced_ros_is_carried_over_and_secrets_are_not():
    shell = {
        "AMENT_PREFIX_PATH": "/ws/install/jacky_msgs:/opt/ros/jazzy",
        "LD_LIBRARY_PATH": "/venv/lib:/opt/ros/jazzy/lib",
        "ROS_DOMAIN_ID": "7",
        "HF_TOKEN": "secret",
        "DISPLAY": ":0",
        "_ROS_WHEELS_BOOTSTRAP_COMPLETE": "1",
    }
    assert unit_file.carried(shell, prefix="/venv", screen=False) == {
        "AMENT_PREFIX_PATH": "/ws/install/jacky_msgs:/opt/ros/jazzy",
        "LD_LIBRARY_PATH": "/opt/ros/jazzy/lib",
        "ROS_DOMAIN_ID": "7",
    }
    assert unit_file.carried(shell, prefix="/venv", screen=True)["DISPLAY"] == ":0"


def test_an_argument_cannot_add_a_line_to_the_unit():
    with pytest.raises(JackyError, match="cannot be printed"):
        unit_file.text(["/bin/python", "model:=a\nExecStartPre=/bin/x"], folder="/", environment={}, with_desktop=False)
