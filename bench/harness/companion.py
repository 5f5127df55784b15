"""The whole companion under the real `jacky run`, with a scripted model, for tests and benchmarks that wear it down."""

import contextlib
import json
import os
import subprocess
import time
from pathlib import Path

import psutil
from jacky_msgs.srv import CallTool, Curate

from jacky_common.files import paths
from jacky_common.files.paths import OWNER
from jacky_common.isolation import shared_memory
from jacky_console.launcher import roster

from harness import launch_scenarios
from harness.live_graph import PATIENCE, Graph, free_domain, until


def tool_call(name, /, **arguments):
    return f"<tool_call>{json.dumps({'name': name, 'arguments': arguments})}</tool_call>"


@contextlib.contextmanager
def companion(folder, script, **arguments):
    """A ready graph with a home in `folder` and a domain of its own. Without `script` it has the default model."""
    folder = Path(folder)
    folder.mkdir(exist_ok=True)
    if script:
        (folder / "model.yaml").write_text(json.dumps(script))
        arguments["model"] = folder / "model.yaml"
    paths.write_private(folder / "home" / "settings" / "listener.yaml", "needs_name: false\n")  # no clip has it
    before = dict(os.environ)
    with contextlib.ExitStack() as stack:
        stack.callback(lambda: (os.environ.clear(), os.environ.update(before)))
        os.environ.update(JACKY_HOME=str(folder / "home"), ROS_DOMAIN_ID=str(stack.enter_context(free_domain())))
        running = Companion(folder, stack.enter_context(Graph(folder)), {"desktop": "sim", "port": 0, **arguments})
        stack.callback(running.close)
        running.await_start()
        yield running


class Companion:
    def __init__(self, folder, probe, arguments):
        self.probe = probe
        self.home = folder / "home"
        self.log = folder / "run.log"
        self.ready_after = {}
        """For each node, the seconds from the command's start."""
        self._segments = set(shared_memory.FOLDER.iterdir())
        self._began = time.time()
        with self.log.open("w") as log:
            command = launch_scenarios.command("run", *launch_scenarios.launch_words(arguments))
            self.launcher = psutil.Popen(command, stdout=log, stderr=subprocess.STDOUT)

    def await_start(self):
        def all_ready():
            assert self.launcher.poll() is None, self.log.read_text()
            names = roster.claimed("/jacky")
            now = time.time() - self._began
            self.ready_after = {name: self.ready_after.get(name, now) for name in names if self._is_ready(name)}
            # The listener turns back to loading at the first sound.
            return names and names == set(self.ready_after) and now > max(self.ready_after.values()) + 1

        until(all_ready, 10 * PATIENCE)

    def close(self):
        if self.launcher.poll() is None:
            self.launcher.terminate()
            self.launcher.wait(PATIENCE)

    def nodes(self):
        return launch_scenarios.node_processes(self.launcher)

    def discovered(self):
        """As `ros2 node list` has them."""
        return {name for name, space in self.probe.node.get_node_names_and_namespaces() if space == "/jacky"}

    def kill(self, process, name):
        process.kill()
        # Once its successor has been started, no report of the dead one can still be on its way.
        until(lambda: self.nodes().get(name, process) != process)
        self.probe.health.pop(name, None)

    def await_ready(self, name):
        until(lambda: self._is_ready(name), 4 * PATIENCE)

    def curate(self, verb, **arguments):
        answer = self.probe.call(Curate, "memory/curate", workspace=OWNER, verb=verb, arguments=json.dumps(arguments))
        assert not answer.error_code, answer.error_msg
        return json.loads(answer.result)

    def use_tool(self, tool, **arguments):
        """One of the PC's, with no turn."""
        receipt = self.probe.call(CallTool, "desktop/call_tool", tool=tool, arguments=json.dumps(arguments)).receipt
        return json.loads(receipt.state)

    def shut_down(self, number, seconds=15):
        """Send the launcher a signal, and name all that is still there after that many seconds."""
        self.launcher.send_signal(number)
        self.launcher.wait(PATIENCE)
        with contextlib.suppress(AssertionError):
            until(lambda: not self._remains(), seconds)
        return self._remains()

    def _remains(self):
        """Processes by their home, so that orphans count too."""
        found = []
        for process in psutil.process_iter():
            with contextlib.suppress(psutil.Error):
                if process.environ().get("JACKY_HOME") == str(self.home):
                    found.append(" ".join(process.cmdline())[:100])
        # LTTng's two empty pages are shared by every ROS process of the machine.
        files = (file for file in set(shared_memory.FOLDER.iterdir()) - self._segments if "lttng" not in file.name)
        return found + sorted(map(str, files))

    def _is_ready(self, name):
        status = self.probe.health.get(name)
        return bool(status) and status.values[0].value == "true"
