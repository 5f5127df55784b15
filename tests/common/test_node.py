import json
import signal
import subprocess
import sys

from diagnostic_msgs.msg import DiagnosticArray
from rcl_interfaces.srv import DescribeParameters
from std_srvs.srv import Trigger

from jacky_common.lifecycle import lives, missed_changes
from jacky_common.lifecycle.health import reports

from harness.live_graph import until

NODE = """
from jacky_common.node import JackyNode, run
from jacky_common.settings import Setting

ENGINE = Setting("engine", "small", "Which engine.", choices=("small", "large"), needs_restart=True)
ALLOWED = Setting("allow_notes", False, "Whether.")


def make():
    node = JackyNode("motor", (ENGINE, ALLOWED))
    node.warn("start", f"{node.settings[ENGINE]} {node.settings[ALLOWED]}")
    return node


run(make)
"""


def test_a_changed_setting_beats_its_launch_argument_also_after_a_respawn(graph, tmp_path):
    (tmp_path / "motor.py").write_text(NODE)

    def start():
        graph.start("motor", tmp_path / "motor.py", engine="small", allow_notes=True)

    def started_with(values):
        until(lambda: "motor" in graph.health and graph.health["motor"].message == values)

    start()
    started_with("small True")
    (described,) = graph.call(DescribeParameters, "motor/describe_parameters", names=["engine"]).descriptors
    assert json.loads(described.additional_constraints)["choices"] == ["small", "large"]

    assert graph.set("motor", allow_notes=False)[0].successful
    assert graph.set("motor", engine="large")[0].successful
    started_with("large False")
    assert graph.processes["motor"].poll() is None

    graph.stop("motor")
    start()
    until(lambda: graph.log("motor").count("large False") == 2)


HANGING = """
import ctypes
from std_srvs.srv import Trigger
from jacky_common import node

node.HUNG_SECONDS = 5


def make():
    motor = node.JackyNode("motor")
    motor.create_service(Trigger, "~/hang", lambda *_: ctypes.PyDLL(None).pause())  # with the interpreter's lock held
    return motor


node.run(make)
"""


def test_a_node_that_hangs_ends_so_that_its_launcher_can_start_it_again(graph, tmp_path):
    (tmp_path / "motor.py").write_text(HANGING)
    graph.start("motor", tmp_path / "motor.py")
    until(lambda: "motor" in graph.health)
    client = graph.node.create_client(Trigger, "motor/hang")
    until(client.service_is_ready)
    assert graph.processes["motor"].poll() is None

    until(lambda: client.call_async(Trigger.Request()) and graph.processes["motor"].poll())

    assert graph.processes["motor"].returncode == -signal.SIGALRM


def test_a_new_launcher_s_arguments_hold_again():
    lives.supersede_arguments("motor", ["engine"])
    assert lives.begin("motor").superseded_arguments == {"engine"}
    under_another = "from jacky_common.lifecycle import lives; print(lives.begin('motor').superseded_arguments)"
    assert subprocess.check_output([sys.executable, "-c", under_another], text=True) == "set()\n"


def test_a_change_that_a_node_missed_beats_its_launch_argument_and_is_written_down(graph, tmp_path, home):
    (tmp_path / "motor.py").write_text(NODE)
    missed_changes.leave("motor", "allow_notes", False)
    graph.start("motor", tmp_path / "motor.py", allow_notes=True)
    assert until(lambda: graph.health.get("motor")).message == "small False"

    missed_changes.leave("motor", "engine", "large")
    until(lambda: graph.health["motor"].message == "large False")
    assert (home / "settings" / "motor.yaml").read_text() == 'allow_notes: false\nengine: "large"\n'
    assert not missed_changes.waiting("motor")


def test_only_a_node_that_died_counts_as_restarted(graph, tmp_path):
    def restarts():
        return reports(DiagnosticArray(status=[graph.health["motor"]]), "/jacky")["motor"].restarts

    (tmp_path / "motor.py").write_text(NODE)
    graph.start("motor", tmp_path / "motor.py")
    graph.set("motor", engine="large")
    until(lambda: "motor" in graph.health and graph.health["motor"].message == "large False")
    assert restarts() == 0
    graph.stop("motor", kill=True)
    graph.start("motor", tmp_path / "motor.py")
    until(lambda: "motor" in graph.health and restarts() == 1)


WAITING = """
from std_srvs.srv import Trigger
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.ros import calls


def make():
    motor = JackyNode("motor")
    answer = motor.create_client(Trigger, "nobody").call_async(Trigger.Request())
    WorkerThread("asking").submit(calls.outcome, answer, 600)
    return motor


run(make)
"""


def test_a_node_stops_although_a_worker_waits_for_an_answer_that_cannot_come_now(graph, tmp_path):
    (tmp_path / "motor.py").write_text(WAITING)
    graph.start("motor", tmp_path / "motor.py")
    graph.ready()
    process = graph.processes["motor"]
    graph.stop("motor")
    assert process.returncode == 0
