import os

import psutil
import pytest

from jacky_common.errors import JackyError
from jacky_console.launcher import lifeline, roster, supervisor
from jacky_console.launcher.launch_file import NodeSpec
from jacky_console.launcher.supervisor import Supervisor

from harness.launch_scenarios import all_end
from harness.live_graph import until

SLEEPER = "import time; print('up'); time.sleep(600)"


@pytest.fixture
def supervise(tmp_path, domain):
    """A supervisor of one small program for each keyword. `lines` fills with output, `notices` with deaths."""

    def make(**programs):
        for name, source in programs.items():
            (tmp_path / f"{name}_program.py").write_text(source)
        nodes = [NodeSpec(name=name, namespace="/jacky", module=f"{name}_program", parameters={}) for name in programs]
        lines, notices = [], []
        environment = {**os.environ, "PYTHONPATH": str(tmp_path)}
        made = Supervisor(nodes, environment=environment, output=lines.append, notice=notices.append)
        made.lines, made.notices = lines, notices
        return made

    return make


def test_a_node_comes_back_however_often_it_is_killed(supervise):
    with supervise(one=SLEEPER) as running:
        for life in range(1, supervisor.MAX_CRASHES + 3):
            until(lambda life=life: running.lines.count("[one] up") == life)
            running.processes["one"].kill()
        until(lambda: len(running.lines) > life)
    assert running.notices == ["The node one died of signal 9 (Killed); restarting it."] * life


def test_a_node_that_is_killed_at_every_start_is_restarted_slowly(supervise, monkeypatch):
    monkeypatch.setattr(supervisor, "QUICK_KILLS", 2)
    with supervise(one="import os; os.kill(os.getpid(), 9)") as running:
        until(lambda: len(running.notices) == 3)
    assert running.notices[2:] == [
        "The node one keeps being killed, perhaps for lack of memory; restarting it in 60 s."
    ]


def test_a_refusal_is_one_line_and_the_other_nodes_live_on(supervise):
    with supervise(one="print('No such device.'); raise SystemExit(78)", two=SLEEPER) as running:
        until(lambda: running.notices and "[two] up" in running.lines and roster.claimed("/jacky") == {"two"})
        assert running.processes["two"].poll() is None
    assert running.notices == ["The node one refused to start, and is not restarted. No such device."]


def test_a_node_that_only_crashes_is_given_up_with_its_last_line(supervise):
    with supervise(one="import nothing_of_the_kind") as running:
        running.wait()
    assert len(running.notices) == supervisor.MAX_CRASHES
    assert running.notices[-1].endswith("not restarted. ModuleNotFoundError: No module named 'nothing_of_the_kind'")


def test_stopping_ends_a_node_that_ignores_sigterm_and_its_child(supervise, monkeypatch):
    monkeypatch.setattr(lifeline, "STOP_SECONDS", 0.2)
    stubborn = "import signal, subprocess; signal.signal(15, signal.SIG_IGN); subprocess.Popen(['sleep', '600'])\n"
    with supervise(one=stubborn + SLEEPER) as running:
        until(lambda: running.lines)
        node = psutil.Process(running.processes["one"].pid)
        processes = [node, *node.children()]
    assert len(processes) == 2
    assert all_end(processes)
    assert running.notices == []


def test_a_name_is_held_by_one_supervisor_at_a_time(supervise):
    with supervise(one=SLEEPER):
        with pytest.raises(JackyError, match="node one is already running"), supervise(two=SLEEPER, one=SLEEPER):
            pass
        assert roster.claimed("/jacky") == {"one"}
        assert roster.claimed("/other") == set()
    assert roster.claimed("/jacky") == set()
