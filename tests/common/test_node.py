import json
import subprocess
import sys

from live_graph import until
from rcl_interfaces.srv import DescribeParameters

from jacky_common import overruled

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


def test_a_new_launcher_s_arguments_hold_again():
    overruled.add("motor", ["engine"])
    assert overruled.names("motor") == {"engine"}
    under_another = "from jacky_common import overruled; print(overruled.names('motor'))"
    assert subprocess.check_output([sys.executable, "-c", under_another], text=True) == "set()\n"
