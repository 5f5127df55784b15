"""Two hosts, each a network namespace with a /dev/shm of its own, joined by one link and to nothing else."""

import ctypes
import os
import subprocess
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

ADDRESSES = {"jacky": "192.0.2.1", "robot": "192.0.2.2"}


def ip(*words):
    return subprocess.run(["ip", *words], capture_output=True, check=False).returncode == 0


class Hosts:
    def __init__(self):
        self._spaces = {host: f"jacky-test-{os.getpid()}-{host}" for host in ADDRESSES}

    def __enter__(self):
        with ExitStack() as stack:
            for space in self._spaces.values():
                if not ip("netns", "add", space):
                    pytest.skip("needs the right to make network namespaces")
                stack.callback(ip, "netns", "delete", space)
            self.ip(
                "jacky", "link", "add", "lan", "type", "veth", "peer", "name", "lan", "netns", self._spaces["robot"]
            )
            for host, address in ADDRESSES.items():
                self.ip(host, "address", "add", f"{address}/24", "dev", "lan")
                self.ip(host, "link", "set", "lo", "up")
                self.ip(host, "link", "set", "lan", "up")
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._stack.close()

    def ip(self, host, *words):
        assert ip("-n", self._spaces[host], *words)

    def on(self, host):
        """The start of a command that runs there."""
        return ["ip", "netns", "exec", self._spaces[host], "sh", "-c", 'mount -t tmpfs shm /dev/shm && exec "$@"', "-"]

    @contextmanager
    def cut(self):
        self.ip("robot", "link", "set", "lan", "down")
        yield
        self.ip("robot", "link", "set", "lan", "up")

    @contextmanager
    def inside(self, host):
        """Moves this thread to a host's network, with the sockets and threads that it then makes."""
        enter = ctypes.CDLL(None).setns
        with Path("/proc/thread-self/ns/net").open() as own, Path("/run/netns", self._spaces[host]).open() as other:
            assert enter(other.fileno(), 0) == 0
            try:
                yield
            finally:
                assert enter(own.fileno(), 0) == 0
