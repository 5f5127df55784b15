"""Two hosts, each a network namespace with a /dev/shm of its own, joined by one link and to nothing else.

With `stranger=True` there is a third on that link. It is the switch between the two, so all that they send passes it.
"""

import os
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

from jacky_common.isolation import namespaces

from harness.live_graph import Graph, until

ADDRESSES = {"jacky": "192.0.2.1", "robot": "192.0.2.2"}
STRANGER = "192.0.2.3"


def ip(*words):
    return subprocess.run(["ip", *words], capture_output=True, check=False).returncode == 0


class Hosts:
    def __init__(self, *, stranger=False):
        self._addresses = ADDRESSES | ({"stranger": STRANGER} if stranger else {})
        self._spaces = {host: f"jacky-test-{os.getpid()}-{host}" for host in self._addresses}

    def __enter__(self):
        with ExitStack() as stack:
            for space in self._spaces.values():
                if not ip("netns", "add", space):
                    pytest.skip("needs the right to make network namespaces")
                stack.callback(ip, "netns", "delete", space)
            if "stranger" in self._spaces:
                self.ip("stranger", "link", "add", "lan", "type", "bridge", "mcast_snooping", "0")
                for host in ADDRESSES:
                    self._cable("stranger", host, host)
                    self.ip("stranger", "link", "set", host, "master", "lan", "up")
            else:
                self._cable("jacky", "lan", "robot")
            for host, address in self._addresses.items():
                self.ip(host, "address", "add", f"{address}/24", "dev", "lan")
                self.ip(host, "link", "set", "lo", "up")
                self.ip(host, "link", "set", "lan", "up")
            for space in self._spaces.values():  # Fast DDS passes over a link that is not up as it starts
                until(lambda s=space: b"state UP" in subprocess.check_output(["ip", "-n", s, "link", "show", "lan"]))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def ip(self, host, *words):
        assert ip("-n", self._spaces[host], *words)

    def _cable(self, host, device, other):
        self.ip(host, "link", "add", device, "type", "veth", "peer", "name", "lan", "netns", self._spaces[other])

    def on(self, host):
        """The start of a command that runs there."""
        return ["ip", "netns", "exec", self._spaces[host], "sh", "-c", 'mount -t tmpfs shm /dev/shm && exec "$@"', "-"]

    @contextmanager
    def cut(self):
        self.ip("robot", "link", "set", "lan", "down")
        yield
        self.ip("robot", "link", "set", "lan", "up")

    def inside(self, host):
        """Moves this thread to a host's network, with the sockets and threads that it then makes."""
        return _in_network(Path("/run/netns", self._spaces[host]))

    @contextmanager
    def graph(self, host, folder):
        """A `Graph` whose probe is in that host's enclosure."""
        command = [*self.on(host), sys.executable, "-m", "jacky_console", "exec", "sh", "-c", "echo; read _"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as member:
            assert member.stdout.readline()
            with _in_network(Path(f"/proc/{member.pid}/ns/net")):
                graph = Graph(folder)
            with graph:
                yield graph


@contextmanager
def _in_network(file):
    with Path("/proc/thread-self/ns/net").open() as own:
        namespaces.join_network(file)
        try:
            yield
        finally:
            namespaces.join_network(Path(f"/proc/self/fd/{own.fileno()}"))
