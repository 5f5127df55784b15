"""Jacky as an ordinary user, beside another who can log in."""

import json
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from harness import launch_scenarios as scenarios
from harness.accounts import machine as two_accounts
from harness.live_graph import PATIENCE

JACKY = scenarios.command()
ONLOOKER = [sys.executable, Path(__file__).with_name("onlooker.py")]
LAMP = [sys.executable, Path(__file__).parents[2] / "examples" / "lamp_node.py"]
EVERYTHING = ["frame", "service", "topic"]
GET = "import httpx2, sys; print(httpx2.get(sys.argv[1], trust_env=False).status_code)"
FORBID = 'echo 0 >/proc/sys/user/max_user_namespaces; exec setpriv --bounding-set=-all --securebits=+noroot "$@"'
IN_CONTAINER = ["unshare", "--user", "--map-root-user", "sh", "-c", FORBID, "-"]


@pytest.fixture
def machine(needs, domain):
    needs("ip", "nsenter", "setpriv")
    with two_accounts() as made:
        yield made


def run(*command, check=True):
    done = subprocess.run(command, capture_output=True, text=True, timeout=11 * PATIENCE, check=False)
    assert not (check and done.returncode), done.stderr
    return done


def got(*command, seconds=PATIENCE):
    return json.loads(run(*command, *ONLOOKER, str(seconds)).stdout.splitlines()[-1])


@contextmanager
def running(machine, *command):
    with (machine.folder / "log").open("a") as log, psutil.Popen(command, stdout=log, stderr=log) as process:
        try:
            yield process
        finally:
            children = process.children(recursive=True)
            process.send_signal(signal.SIGTERM)
            process.wait(PATIENCE)
            print((machine.folder / "log").read_text())
            assert scenarios.all_end(children)


def companion(machine, launcher, **changes):
    changes |= {"voice": "off", "embedder": "off", "kinect": "synthetic"}
    (script := machine.folder / "silent.yaml").write_text("[]")
    words = scenarios.launch_words(scenarios.companion_arguments(machine.folder, model=script, **changes))
    return running(machine, *machine.as_user("owner"), *launcher, *words)


def status(machine):
    """The owner cannot write to the model folder, so on a new machine the cortex learns its examples each time."""
    return json.loads(run(*machine.as_user("owner"), *JACKY, "status", "--json", "--wait", "600").stdout)


@pytest.mark.timeout(1200)
@pytest.mark.parametrize("launcher", ["jacky run", "ros2 launch"])
def test_another_user_gets_nothing_while_the_owners_provider_tools_and_page_work(machine, launcher):
    if launcher == "ros2 launch":
        pytest.importorskip("ros2launch", reason="needs ROS's own ros2 command")
    words = {"jacky run": [*JACKY, "run"], "ros2 launch": ["ros2", "launch", "jacky_bringup", "companion.launch.yaml"]}
    owner, lodger = machine.as_user("owner", LAMP="lamp"), machine.as_user("lodger")
    with running(machine, *owner, *LAMP), companion(machine, words[launcher]) as graph:
        assert run(*owner, sys.executable, "-c", GET, status(machine)["page"]).stdout == "200\n"
        assert got(*owner, *JACKY, "exec") == EVERYTHING
        run(*owner, *JACKY, "ask", "Turn on the lamp.")
        assert (machine.folder / "owner" / "lamp").read_text().strip() == "1"

        assert got(*lodger, seconds=5) == got(*lodger, *JACKY, "exec", seconds=5) == []
        camera = scenarios.node_processes(graph)["kinect"].pid
        assert any(file.stat().st_size > 2**25 for file in Path(f"/proc/{camera}/root/dev/shm").iterdir())
        assert run(*lodger, "find", "/dev/shm", "-user", "owner", "-size", "+8k").stdout == ""
        assert run(*lodger, "ls", f"/proc/{camera}/root/dev/shm", check=False).returncode
        assert run(*lodger, "ss", "--udp", "--all", "--no-header").stdout == ""


@pytest.mark.timeout(1200)
def test_network_machine_lets_every_user_in_and_the_owners_commands_follow(machine):
    with companion(machine, [*JACKY, "run"], network="machine"):
        assert status(machine)["page"]
        assert got(*machine.as_user("lodger")) == got(*machine.as_user("owner"), *JACKY, "exec") == EVERYTHING
        assert "open to every user" in (machine.folder / "log").read_text()


def test_where_namespaces_are_forbidden_it_refuses_unless_nobody_else_can_log_in(machine):
    start = [*machine.as_user("root"), *IN_CONTAINER, *JACKY]
    refused = run(*start, "run", "memory", "embedder:=off", check=False)
    assert refused.returncode == 1 and refused.stderr.count("\n") == 1
    assert "(owner, lodger)" in refused.stderr and "network:=machine" in refused.stderr

    machine.let_log_in("root")
    with running(machine, *start, "run", "memory", "embedder:=off"):
        assert '"memory"' in run(*start, "status", "--json", "--wait", "200").stdout
        assert "no other account can log in" in (machine.folder / "log").read_text()


def test_processes_that_start_together_meet_in_one_enclosure_that_ends_with_them(machine):
    words = [
        *machine.as_user("owner"),
        *JACKY,
        "exec",
        "sh",
        "-c",
        "touch /dev/shm/$$; readlink /proc/self/ns/net; cat",
    ]
    members = [subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(5)]
    assert len({member.stdout.readline() for member in members}) == 1
    assert len(run(*machine.as_user("owner"), *JACKY, "exec", "ls", "/dev/shm").stdout.split()) == 5
    assert [(member.communicate(), member.returncode) for member in members] == [((b"", None), 0)] * 5
    assert run(*machine.as_user("owner"), *JACKY, "exec", "ls", "/dev/shm").stdout == ""


def test_apps_start_outside_all_of_jackys_namespaces_and_are_found_there(machine):
    program = """
from jacky_common.isolation import enclosure, outside
outside.stay()
enclosure.enter()
from jacky_tools.pc.linux import processes, programs
programs.start_app("sh", "-c", "(cd /proc/self/ns; readlink user mnt net) >seen; exec sleep 77", wait=1)
(app,) = [each for each in processes.session_processes() if ("sleep", "77") in each.commands]
app.terminate()
"""
    owner = machine.as_user("owner", DISPLAY=":77")
    run(*owner, sys.executable, "-c", program)
    own = run(*owner, "readlink", *(f"/proc/self/ns/{kind}" for kind in ("user", "mnt", "net"))).stdout
    assert (machine.folder / "owner" / "seen").read_text() == own


def test_exec_keeps_the_commands_words_and_status_and_names_one_that_is_missing():
    done = run(*JACKY, "exec", "sh", "-c", 'echo "$@"; exit 3', "-", "--help", "a:=b", check=False)
    assert (done.stdout, done.returncode) == ("--help a:=b\n", 3)
    assert "cannot be run: No such file" in run(*JACKY, "exec", "no-such-tool", check=False).stderr
