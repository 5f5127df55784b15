"""Real node processes on a ROS domain of their own, and a probe node that talks to them."""

import contextlib
import fcntl
import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import psutil
import rclpy
from diagnostic_msgs.msg import DiagnosticArray
from jacky_msgs.action import Ask, Generate
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter

from jacky_common.isolation import dds
from jacky_common.ros import calls, qos
from jacky_common.ros.goals import GoalClient

dds.keep_private()  # a benchmark starts anew here, before it has done anything

PATIENCE = 60


@contextlib.contextmanager
def free_domain():
    """A domain that no other test run on this machine is using."""
    for number in range(40, 100):
        with (Path(tempfile.gettempdir()) / f"jacky-test-{os.getuid()}-domain-{number}").open("w") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                continue
            yield number
            return
    raise RuntimeError("every test domain is taken")


def until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s: {condition}"
        time.sleep(0.02)
    return result


def children_running(parent, word):
    """Those with this word in their command. One that has ended, or does so meanwhile, is left out."""
    found = []
    for child in parent.children():
        with contextlib.suppress(psutil.NoSuchProcess):
            found += [child] * (word in child.cmdline())
    return found


class Graph:
    def __init__(self, folder):
        dds.keep_private()
        self.folder = Path(folder)
        self.processes = {}
        self.health = {}
        self._found_by_cortex = set()
        self._clients = {}
        self._context = rclpy.Context()
        rclpy.init(context=self._context, args=[])
        self.node = dds.create_node("probe", namespace="/jacky", context=self._context)
        self.node.create_subscription(DiagnosticArray, "/diagnostics", self._on_health, qos.STREAM)
        self._ask = GoalClient(self.node, Ask, "ask")
        self.generate = GoalClient(self.node, Generate, "generate")  # not safe to make while the node spins
        self._executor = SingleThreadedExecutor(context=self._context)
        self._executor.add_node(self.node)
        self._running = True
        self._thread = threading.Thread(target=self._spin, daemon=True)
        self._thread.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.processes.values():
            process.terminate()
        for name in list(self.processes):
            self.stop(name)
            print(f"--- {name}\n{self.log(name)}")
        self._running = False
        self._thread.join()
        self._ask.destroy()
        self.generate.destroy()
        self.node.destroy_node()
        self._context.shutdown()

    def start(self, name, module, **parameters):
        """Start `python -m module` (or a file) as the node `name`. `ready` waits for it."""
        file = self.folder / f"{name}.params.yaml"
        file.write_text(json.dumps({"/**": {"ros__parameters": {k: str(v) for k, v in parameters.items()}}}))
        program = [str(module)] if isinstance(module, Path) else ["-m", module]
        arguments = ["--ros-args", "-r", f"__node:={name}", *(["--params-file", str(file)] if parameters else [])]
        self.health.pop(name, None)
        if name == "cortex":
            self._found_by_cortex = set()
        with (self.folder / f"{name}.log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                [sys.executable, *program, *arguments], stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )

    def ready(self, *names):
        def is_ready(name):
            assert name not in self.processes or self.processes[name].poll() is None, self.log(name)
            return name in self.health and self.health[name].values[0].value == "true"

        until(lambda: all(is_ready(name) for name in names or self.processes), 4 * PATIENCE)
        if "cortex" in self.processes and "cortex" in self.health:
            providers = self.processes.keys() & calls.nodes_offering(self.node, "list_tools")
            until(lambda: providers <= self._found_by_cortex)

    def stop(self, name, kill=False):
        process = self.processes.pop(name)
        process.kill() if kill else process.terminate()
        try:
            process.wait(20)
        finally:
            process.kill()

    def log(self, name):
        return (self.folder / f"{name}.log").read_text()

    def listen(self, kind, topic, profile=qos.STREAM):
        """A list that fills with the topic's messages. Its publisher must be running."""
        messages = []
        subscription = self.node.create_subscription(kind, topic, messages.append, profile)
        until(subscription.get_publisher_count)
        time.sleep(0.3)  # the publisher's side of the match can lag ours
        return messages

    def publisher(self, kind, topic, profile=qos.STREAM):
        publisher = self.node.create_publisher(kind, topic, profile)
        until(publisher.get_subscription_count)
        return publisher

    def unsubscribe(self, subscription):
        """On the spinning thread, which would fail on a subscription that vanished under it."""
        calls.outcome(self._executor.create_task(self.node.destroy_subscription, subscription), PATIENCE)

    def call(self, kind, service, **fields):
        if service not in self._clients:
            self._clients[service] = self.node.create_client(kind, service)
        return calls.call(self._clients[service], kind.Request(**fields), PATIENCE)

    def set(self, node, **values):
        parameters = [Parameter(name, value=value).to_parameter_msg() for name, value in values.items()]
        return self.call(SetParameters, f"{node}/set_parameters", parameters=parameters).results

    def begin_ask(self, text, **fields):
        assert self._ask.wait_for_server(PATIENCE)
        return calls.outcome(self._ask.send_goal_async(Ask.Goal(text=text, **fields)), PATIENCE)

    def ask(self, text, **fields):
        return calls.outcome(self.begin_ask(text, **fields).get_result_async(), 4 * PATIENCE).result.turn

    def _on_health(self, message):
        status, *details = message.status
        self.health[status.name.rsplit("/", 1)[-1]] = status
        if details and status.name == "/jacky/cortex":
            self._found_by_cortex = set(details[0].values[0].value.split())

    def _spin(self):
        while self._running:
            self._executor.spin_once(timeout_sec=0.1)
