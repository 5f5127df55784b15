"""The two ends of the link, on hosts that share their cable with a stranger."""

import itertools
import socket
import ssl
import subprocess
import time
from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import pytest
from rclpy.serialization import serialize_message
from std_msgs.msg import String

from jacky_common.link import beacon, connecting, lane, open_port, routes
from jacky_common.link.end import End
from jacky_common.link.lane import Kind
from jacky_common.link.pairing import Side, save, tls
from jacky_common.link.ports import Ports
from jacky_console.launcher import launch_file
from jacky_perception import settings
from jacky_voice.link.session import LOST_SECONDS

from harness.hosts import ADDRESSES, Hosts
from harness.live_graph import PATIENCE, until
from harness.pairs import pairings

PORTS = Ports(0)
DOOR = (ADDRESSES["robot"], PORTS.link)


@pytest.fixture
def net(needs):
    needs("ip", "mount")
    with Hosts(stranger=True) as hosts, ExitStack() as stack:

        def start(host, side, pairing):
            got = []
            with hosts.inside(host):
                end = stack.enter_context(closing(End(side, pairing, PORTS, lambda _, content: got.append(content))))
            end.got = got
            return end

        yield SimpleNamespace(hosts=hosts, start=start, stack=stack)


def linked(net, keys=None):
    keys = keys or pairings()
    robot, jacky = net.start("robot", Side.ROBOT, keys[0]), net.start("jacky", Side.COMPANION, keys[1])
    until(lambda: robot.connected and jacky.connected)
    return robot, jacky


def passes(sender, receiver, content=b"hello"):
    sender.send(Kind.SOUND, "test", content, 1)
    return until(lambda: content in receiver.got)


def call(net):
    with net.hosts.inside("stranger"), suppress(ConnectionRefusedError):
        return net.stack.enter_context(socket.create_connection(DOOR, PATIENCE))
    return None


def test_they_find_each_other_on_a_network_that_comes_up_later(net):
    for host in ADDRESSES:
        net.hosts.ip(host, "address", "flush", "dev", "lan")
    keys = pairings()
    jacky, robot = net.start("jacky", Side.COMPANION, keys[1]), net.start("robot", Side.ROBOT, keys[0])
    time.sleep(1)
    assert not jacky.connected
    for host, address in ADDRESSES.items():
        net.hosts.ip(host, "address", "add", f"{address}/24", "dev", "lan")
    until(lambda: robot.connected and jacky.connected)
    assert passes(robot, jacky) and passes(jacky, robot)


def test_an_address_serves_where_multicast_is_dropped(net):
    net.hosts.ip("stranger", "link", "set", "jacky", "type", "bridge_slave", "mcast_flood", "off")
    assert passes(*linked(net, pairings(ADDRESSES["robot"])))


def test_a_robot_whose_port_is_taken_is_still_found(net):
    with net.hosts.inside("robot"):
        net.stack.enter_context(socket.create_server(DOOR))
    assert passes(*linked(net))


def test_a_short_cut_loses_and_repeats_nothing_but_stale_frames(net, monkeypatch):
    monkeypatch.setattr(lane, "LAPSE_SECONDS", PATIENCE)
    robot, jacky = linked(net)
    pieces = [number.to_bytes(2) * 500 for number in range(150)]
    for piece in pieces[:50]:
        jacky.send(Kind.SOUND, "out", piece, 256)
    with net.hosts.cut():
        for piece in pieces[50:100]:
            jacky.send(Kind.SOUND, "out", piece, 256)
            robot.send(Kind.PICTURES, "colour", piece * 50, 1)
            time.sleep(0.03)
    for piece in pieces[100:]:
        jacky.send(Kind.SOUND, "out", piece, 256)
    until(lambda: pieces[-1] in robot.got and pieces[99] * 50 in jacky.got)
    assert robot.got == pieces and len(jacky.got) <= 2


def test_nothing_is_lost_while_one_connection_after_another_takes_over(net, monkeypatch):
    monkeypatch.setattr(lane, "LAPSE_SECONDS", PATIENCE)
    ends = linked(net)
    monkeypatch.setattr(lane, "STALLED_SECONDS", -1)
    pieces = [number.to_bytes(2) for number in range(3000)]
    for piece in pieces:
        for end in ends:
            end.send(Kind.SOUND, "test", piece, len(pieces))
        time.sleep(0.001)
    until(lambda: all(pieces[-1] in end.got for end in ends))
    assert [end.got == pieces for end in ends] == [True, True]


def test_nothing_from_before_a_long_cut_arrives_after_it(net):
    robot, jacky = linked(net)
    with net.hosts.cut():
        jacky.send(Kind.SOUND, "out", b"early", 256)
        until(lambda: not any(one.session for end in (robot, jacky) for one in end._lanes.values()))
        jacky.send(Kind.SOUND, "out", b"late", 256)
    until(lambda: robot.connected and jacky.connected)
    assert passes(jacky, robot) and robot.got == [b"hello"]


def test_sound_passes_while_a_picture_crawls(net, needs):
    needs("tc")
    robot, jacky = linked(net)
    slow = ["tc", "qdisc", "add", "dev", "lan", "root", "tbf", "rate", "500kbit", "burst", "8k", "limit", "64k"]
    subprocess.run([*net.hosts.on("robot"), *slow], check=True)
    robot.send(Kind.PICTURES, "colour", bytes(lane.MAX_BYTES), 1)
    assert all(passes(robot, jacky, bytes([number])) for number in range(5))
    assert len(jacky.got) == 5


@pytest.mark.parametrize("restarted", Side)
def test_an_end_that_restarts_is_linked_again(net, restarted):
    robot, jacky = linked(net)
    host, old, other = ("robot", robot, jacky) if restarted is Side.ROBOT else ("jacky", jacky, robot)
    assert passes(old, other, b"before")
    old.close()
    new = net.start(host, restarted, old.pairing)
    until(lambda: new.connected and other.connected)
    assert passes(new, other) and passes(other, new)


def test_strangers_who_hold_connections_open_keep_nobody_out(net, monkeypatch):
    monkeypatch.setattr(open_port, "PROOF_SECONDS", 10 * PATIENCE)
    keys = pairings()
    robot = net.start("robot", Side.ROBOT, keys[0])
    held = [until(lambda: call(net)) for _ in range(3 * open_port.MAX_UNKNOWN)]
    assert all(line.recv(1) == b"" for line in held[: 2 * open_port.MAX_UNKNOWN])
    jacky = net.start("jacky", Side.COMPANION, keys[1])
    until(lambda: robot.connected and jacky.connected)
    assert passes(jacky, robot)


@pytest.mark.parametrize("certificate", ["none", "another", "the right one"])
def test_the_robot_welcomes_only_the_paired_key(net, certificate):
    ours, right = pairings()
    net.start("robot", Side.ROBOT, ours)
    context = {
        "none": ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
        "another": tls(pairings()[1], Side.COMPANION),
        "the right one": tls(right, Side.COMPANION),
    }[certificate]
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    answer = b""
    with suppress(ssl.SSLError, ConnectionError), context.wrap_socket(until(lambda: call(net))) as line:
        line.sendall(connecting._HELLO.pack(Kind.SOUND, b"s" * 16, False))
        answer = line.recv(1)
    assert bool(answer) == (certificate == "the right one")


def test_the_companion_says_nothing_to_another_robot_at_its_robots_address(net):
    context = tls(pairings()[0], Side.ROBOT)
    context.verify_mode = ssl.CERT_NONE
    with net.hosts.inside("robot"):
        false = net.stack.enter_context(socket.create_server(DOOR))
    net.start("jacky", Side.COMPANION, pairings(ADDRESSES["robot"])[1])
    with pytest.raises((ssl.SSLError, ConnectionError)):
        context.wrap_socket(false.accept()[0], server_side=True)


def test_a_beacon_that_a_stranger_repeats_leads_nowhere(net):
    keys = pairings()
    with net.hosts.inside("stranger"):
        lure = net.stack.enter_context(socket.create_server(("", PORTS.link)))
        sender = net.stack.enter_context(socket.socket(type=socket.SOCK_DGRAM))
    net.hosts.ip("stranger", "route", "add", "default", "dev", "lan")
    jacky = net.start("jacky", Side.COMPANION, keys[1])
    calls = itertools.cycle([beacon._call(keys[0].secret, beacon.Place(*DOOR)), b"", b"\xff" * 1000])
    net.start("robot", Side.ROBOT, keys[0])
    until(lambda: sender.sendto(next(calls), (beacon.GROUP, PORTS.beacon)) and jacky.connected)
    lure.setblocking(False)
    with pytest.raises(BlockingIOError):
        lure.accept()


def test_the_link_agrees_with_the_senses():
    assert lane.LAPSE_SECONDS >= LOST_SECONDS
    carried = {topic.name for topic in (*routes.FRAMES, *routes.TO_ROBOT)}
    assert carried >= {settings.COMPRESSED_COLOR, settings.COMPRESSED_DEPTH, settings.RAW_BODIES, settings.YIELD}


def test_what_the_paired_machine_sends_amiss_is_dropped_and_the_link_goes_on(net, domain, tmp_path):
    robots, companions = pairings()
    save(Side.COMPANION, "/jacky", companions)
    with net.hosts.inside("robot"):
        robot = net.stack.enter_context(closing(End(Side.ROBOT, robots, Ports(domain), lambda *_: None)))
    with net.hosts.inside("jacky"), net.hosts.graph("jacky", tmp_path) as graph:
        graph.start("link", "jacky_common.link_node")
        pongs = graph.listen(String, "link/audio/pong")
        until(lambda: robot.connected)
        good = serialize_message(String(data="good"))
        for route in ("audio/pong", "audio/mic", "diagnostics", "audio/get_parameters"):
            for content in (b"", b"\xff" * 64, good[:4] + b"\xff" * 64, good[:8] + b"\xff" * 4 + b"\0"):
                robot.send(Kind.SOUND, route, content, 8)
        robot.send(Kind.SOUND, "transcript", good, 8)
        robot.send(Kind.SOUND, "audio/pong", good, 8)
        until(lambda: String(data="good") in pongs and "cannot be read" in graph.log("link"))
        assert "Traceback" not in graph.log("link") and not graph.node.count_publishers("link/transcript")


@pytest.mark.parametrize("file", ["companion", "senses", "voice", "perception"])
def test_each_launch_file_starts_one_link_with_lan_and_none_without(file):
    for network, count in (("lan", 1), ("local", 0)):
        nodes = launch_file.read(launch_file.find(file), {"network": network})
        assert [node.name for node in nodes].count("link") == count
