import json
import time

import pytest
from rcl_interfaces.srv import GetParameters

from jacky_common.lifecycle.health import SILENT_SECONDS
from jacky_common.ros import peers

from harness import launch_scenarios, strikes
from harness.companion import companion
from harness.live_graph import until
from harness.strikes import Trial


def status():
    return {node["name"]: node for node in json.loads(launch_scenarios.jacky("status", "--json").stdout)["nodes"]}


@pytest.mark.timeout(600)
def test_paused_nodes_come_back_for_every_reader_and_get_the_setting_that_they_missed(tmp_path):
    def may_look():
        return jacky.probe.call(GetParameters, "bodies/get_parameters", names=["allow_camera"]).values[0].bool_value

    with companion(
        tmp_path, strikes.SCRIPT, **strikes.ARGUMENTS, voice="off", kinect="external", embedder="off"
    ) as jacky:
        trial, nodes = Trial(jacky), jacky.nodes()
        trial.prepare("desktop")
        for name in (paused := ("desktop", "bodies", "cortex")):
            nodes[name].suspend()
        try:
            until(lambda: {name for name, node in status().items() if node["state"] == "down"} == set(paused))
            assert launch_scenarios.jacky("settings", "allow_camera", "false", "--wait", "2").returncode == 0
        finally:
            for name in paused:
                nodes[name].resume()

        until(lambda: jacky.discovered() >= nodes.keys())
        until(lambda: all(node["state"] in ("ready", "warning") for node in status().values()))
        until(trial.sets_a_timer)
        until(lambda: not may_look())
        trial.audit("desktop")
        assert trial.faults == []

        jacky.kill(nodes["recorder"], "recorder")
        jacky.await_ready("recorder")
        assert {name: node["restarts"] for name, node in status().items() if node["restarts"]} == {"recorder": 1}


@pytest.mark.timeout(600)
def test_a_pause_of_the_whole_graph_drops_no_endpoint_and_a_kill_drops_them_all(tmp_path):
    def reporters():
        return peers.publishers(jacky.probe.node, "/diagnostics")

    with companion(tmp_path, strikes.SCRIPT, **strikes.ARGUMENTS, voice="off", kinect="off", embedder="off") as jacky:
        nodes, before = jacky.nodes(), reporters()
        for node in nodes.values():
            node.suspend()
        try:
            time.sleep(SILENT_SECONDS + 2)
            assert reporters() >= before
        finally:
            for node in nodes.values():
                node.resume()
        assert jacky.use_tool("set_volume", percent=30)

        nodes["recorder"].kill()
        assert len(until(lambda: before - reporters())) == 1  # long before the lease is over
