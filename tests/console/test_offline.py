"""Once the models are there, Jacky needs nothing but loopback."""

import json
import subprocess

import pytest

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_console.declarations import choose
from jacky_console.declarations import models as models_needed
from jacky_console.launcher import launch_file

from harness.launch_scenarios import command
from harness.live_graph import PATIENCE

ARGUMENTS = ["model:=smollm2-135m", "threads:=1", "desktop:=sim", "kinect:=synthetic", "port:=0"]
ISOLATED = ["unshare", "--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"]


def require_models():
    nodes = launch_file.read(launch_file.find("companion"), launch_file.given_arguments(ARGUMENTS))
    try:
        for name in models_needed(choose(nodes)):
            models.locate(name)
    except JackyError as error:
        pytest.skip(str(error))


@pytest.fixture
def isolated(needs):
    needs("unshare", "ip")
    if subprocess.run([*ISOLATED, "true"], check=False).returncode:
        pytest.skip("needs the right to make a network namespace")
    return ISOLATED


def test_every_node_loads_its_real_model_and_a_turn_is_answered(isolated, domain, home):
    require_models()
    done = subprocess.run(
        [*isolated, *command("--json", "--wait", "240", *ARGUMENTS)],
        input="Set a timer for two minutes.\n",
        capture_output=True,
        text=True,
        timeout=4 * PATIENCE,
        check=False,
    )

    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["said"]
    assert "`jacky page` prints the link" in done.stderr
    log = (home / "graph.log").read_text()
    assert "ERROR" not in log
    for sign in ("Fetching", "is not ready", "The node ", "Traceback"):
        assert sign not in done.stderr + log
