"""Sight's figures: accuracy on public recordings, rates and lag between processes, memory, and the cost to the voice.

See docs/perception.md for the method. It exits 1 where a target is missed.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
import psutil
import rclpy
from jacky_msgs.msg import Skeletons
from rclpy.executors import SingleThreadedExecutor
from sensor_msgs.msg import Image, PointCloud2
from std_msgs.msg import Header

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.isolation import dds, enclosure
from jacky_common.ros import qos
from jacky_console.graph.client import Client
from jacky_console.launcher import launch_file
from jacky_console.launcher.supervisor import Supervisor
from jacky_perception.bodies.blazepose import BlazePose
from jacky_perception.bodies.finder import Finder
from jacky_perception.bodies.skeleton import Body, Mount, State
from jacky_perception.bodies.tracking import Tracker
from jacky_perception.camera import messages
from jacky_perception.camera.frames import QHD_WIDTH, SD_WIDTH, Frame
from jacky_perception.camera.pictures import decoded, frame_from, frame_of, stamp_of
from jacky_perception.settings import COMPRESSED_RATE, POSE_MODEL
from jacky_perception.sources import clip, folder

from harness.virtual_card import VirtualCard
from parts.voice import agents, exchanges

DATA = Path(os.environ.get("JACKY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data"))
NAMESPACE = f"/jacky_bench_{os.getpid()}"
TORSOS = (3.62, 3.58, 4.29, 2.56)  # metres, of the four people from left to right
COLOUR, DEPTH, CLOUD = "kinect2/qhd/image_color", "kinect2/qhd/image_depth_rect", "kinect2/sd/points"
STREAM_SECONDS = 20

Figure = tuple[str, bool]
"""A line to print, and whether it meets its target."""


def accuracy(
    _: Path, __: argparse.Namespace, passed: Callable[[Frame], Frame] = lambda frame: frame
) -> Iterator[Figure]:
    if not (data := DATA / "kinect").is_dir():
        yield f"accuracy: not run; the recordings are not in {data} (set JACKY_TEST_DATA)", True
        return
    model = BlazePose(models.locate(POSE_MODEL))

    def people(frame: Frame) -> list[Body]:
        finder, tracker, small = Finder(model), Tracker(), passed(frame).at_width(QHD_WIDTH)
        return [tracker.follow(finder.find(small, n / 15, Mount()), n / 15, Mount()) for n in range(10)][-1]

    errors, named = [], {}
    for name, truth in json.loads((data / "poses" / "joints.json").read_bytes()).items():
        frame = frame_of(decoded((data / "poses" / name).read_bytes(), 1, name), None)
        [body] = people(frame.mirrored())
        pixels = frame.lens.pixels(body.joints * (1, -1, 1))  # back into the mirror, where Microsoft's are
        metres = np.linalg.norm(pixels - truth["color_px"], axis=1) * np.array(truth["camera_m"])[:, 2] / frame.lens.fx
        errors += (100 * metres[np.equal(truth["state"], State.TRACKED)]).tolist()
        named[name] = body.gestures == (("raised_hand_right",) if name.startswith("halt") else ())
    middle, tail = np.percentile(errors, (50, 90))
    yield f"from Microsoft's joints: median {middle:.1f} cm, p90 {tail:.1f} cm of {len(errors)} (target 3)", middle <= 3
    right = sum(named.values())
    yield f"the right hand in halt frames, no gesture in T frames: {right} of {len(named)}", right == len(named)

    frame = next(folder.moments(data / "four-people")).content()
    assert isinstance(frame, Frame)
    four = sorted(people(frame), key=lambda body: -body.centre[1] / body.centre[0])
    off = max(abs(body.centre[0] - torso) for body, torso in zip(four, TORSOS, strict=False))
    gestures = sum(len(body.gestures) for body in four)
    line = f"four people: {len(four)} found, at most {100 * off:.0f} cm off (target 15), {gestures} gestures"
    yield line, len(four) == 4 and off <= 0.15 and not gestures

    waves = [file.stem for file in sorted(data.glob("skeleton-clips/*.csv")) if _has_wave(file)]
    yield f"a wave in: {', '.join(waves)}", waves == ["Ges01_wavehand"]


def link(home: Path, options: argparse.Namespace) -> Iterator[Figure]:
    """The same recordings, compressed as a robot sends them."""
    colours, depths = [], []

    def sent(frame: Frame) -> Frame:
        qhd, header = frame.at_width(QHD_WIDTH), Header()
        colour = messages.jpeg(qhd.colour, header)
        depth = None if qhd.depth is None else messages.png(qhd.at_width(SD_WIDTH).depth, header)
        colours.append(len(colour.data) / 1000)
        depths.extend([len(depth.data) / 1000] if depth else [])
        return frame_from(colour, depth, messages.camera_info(qhd.lens, header))

    yield from ((f"compressed: {line}", met) for line, met in accuracy(home, options, sent))
    if depths:
        sizes = f"colour {median(colours):.0f} KB (most {max(colours):.0f}), depth {max(depths):.0f} KB"
        rate = 8 * (max(colours) + max(depths)) * COMPRESSED_RATE.default / 1000
        yield f"compressed: {sizes}; at most {rate:.0f} Mbit/s at {COMPRESSED_RATE.default} Hz", True


def _has_wave(file: Path) -> bool:
    tracker = Tracker()
    bodies = (body for at in clip.moments(file) for body in tracker.follow(at.content(), at.seconds, Mount()))
    return any(gesture.startswith("wave") for body in bodies for gesture in body.gestures)


class Viewer:
    """A third process beside the two nodes. It notes when each message came, and how late each skeleton was."""

    def __init__(self) -> None:
        self.nodes: dict[str, psutil.Process] = {}
        self.counts: dict[str, int] = defaultdict(int)
        self.lags: list[float] = []
        self.node = dds.create_node("viewer", namespace=NAMESPACE)
        self.node.create_subscription(Skeletons, "skeletons", self._on_skeletons, qos.SENSOR)
        self._executor = SingleThreadedExecutor()
        self._executor.add_node(self.node)

    def count(self, kind: type, topic: str) -> None:
        def arrived(_: bytes) -> None:
            self.counts[topic] += 1

        self.node.create_subscription(kind, topic, arrived, qos.SENSOR, raw=True)

    def watch(self, seconds: float) -> None:
        self.counts.clear()
        self.lags.clear()
        end = time.monotonic() + seconds
        while (left := end - time.monotonic()) > 0:
            self._executor.spin_once(left)

    def _on_skeletons(self, message: Skeletons) -> None:
        if len(message.skeletons) == 1:
            self.lags.append(1000 * (time.time() - stamp_of(message)))


def _sight(home: Path) -> Supervisor:
    models.locate(POSE_MODEL)
    nodes = launch_file.read(launch_file.find("perception"), {"kinect": "synthetic", "namespace": NAMESPACE})
    return Supervisor(nodes, environment=os.environ | {"JACKY_HOME": str(home)})


@contextmanager
def _viewing(home: Path) -> Iterator[Viewer]:
    dds.keep_private(images=True)
    with _sight(home) as supervisor:
        rclpy.init()
        try:
            viewer, deadline = Viewer(), time.monotonic() + 120
            viewer.count(Image, COLOUR)
            viewer.count(Image, DEPTH)
            while not viewer.lags:
                if time.monotonic() > deadline:
                    raise JackyError("No skeleton came.")
                viewer.watch(1)
            viewer.nodes = {name: psutil.Process(process.pid) for name, process in supervisor.processes.items()}
            yield viewer
        finally:
            rclpy.shutdown()


def stream(home: Path, _: argparse.Namespace) -> Iterator[Figure]:
    with _viewing(home) as viewer:
        for thread in viewer.nodes["bodies"].threads():
            os.sched_setaffinity(thread.id, {max(os.sched_getaffinity(0))})
        viewer.watch(2)
        before = {name: sum(node.cpu_times()[:2]) for name, node in viewer.nodes.items()}
        viewer.watch(STREAM_SECONDS)
        used = {name: (sum(n.cpu_times()[:2]) - before[name]) / STREAM_SECONDS for name, n in viewer.nodes.items()}
    colour, depth = (viewer.counts[topic] / STREAM_SECONDS for topic in (COLOUR, DEPTH))
    line = f"colour {colour:.1f} Hz, depth {depth:.1f} Hz (target 30); kinect node {used['kinect']:.0%} of a core"
    yield line, min(colour, depth) >= 29.5
    rate = len(viewer.lags) / STREAM_SECONDS
    yield f"one skeleton: {rate:.1f} Hz on one core (target 25), using {used['bodies']:.0%} of it", rate >= 25
    middle, tail = np.percentile(viewer.lags, (50, 99))
    yield f"behind the frame: median {middle:.0f} ms, p99 {tail:.0f} ms (target 100)", tail < 100


def memory(home: Path, options: argparse.Namespace) -> Iterator[Figure]:
    with _viewing(home) as viewer:
        viewer.count(PointCloud2, CLOUD)
        sizes, frames = [], 0
        for _ in range(round(options.minutes * 12)):
            viewer.watch(5)
            frames += viewer.counts[COLOUR]
            sizes.append([node.memory_info().rss / 1e6 for node in viewer.nodes.values()])
    tenth = max(len(sizes) // 10, 1)  # the first tenth warms up
    early, late = np.median(sizes[tenth : 2 * tenth], axis=0), np.median(sizes[-tenth:], axis=0)
    for name, start, end in zip(viewer.nodes, early, late, strict=True):
        line = f"{name} over {options.minutes:g} minutes and {frames} frames: {start:.0f} MB, then {end:.0f} MB"
        yield line, end - start < 10


def voice(home: Path, options: argparse.Namespace) -> Iterator[Figure]:
    """The same spoken turn with the camera off and on by turns, in one companion."""
    if not (DATA / "speech").is_dir() or not shutil.which("pulseaudio"):
        yield f"voice: not run; it needs pulseaudio and the speech clips in {DATA / 'speech'}", True
        return
    (script := home / "reply.yaml").write_text(json.dumps([{"say": ["That sounds good to me."]}]))
    (settings := home / "home" / "settings").mkdir(parents=True)
    (settings / "bodies.yaml").write_text("greet: false\n")
    (settings / "cortex.yaml").write_text("temperature: 0\nmemory_max_turns: 1\n")
    spoken, delays = exchanges.english_clips(DATA / "speech")[0], {False: [], True: []}
    with (
        VirtualCard(home) as card,
        agents.jacky(card, home, "base", f"model:={options.model or script}") as agent,
        _sight(home / "home"),
        Client(argparse.Namespace(namespace=NAMESPACE, wait=60)) as client,
    ):
        client.wait_for("kinect", "bodies")
        for number in range(-2, 2 * options.turns):
            client.set_setting("kinect", "allow_camera", seeing := number % 4 in (1, 2))
            time.sleep(1.5)
            turns, deadline = len(agent.turns), time.monotonic() + 90
            exchange = exchanges.exchange(card, spoken, patience=60)
            while len(agent.turns) == turns and time.monotonic() < deadline:
                time.sleep(0.1)
            if number >= 0:
                delays[seeing].append(1000 * (exchange.answered - exchange.last_sound))
                print(f"camera {'on ' if seeing else 'off'} {delays[seeing][-1]:.0f} ms", flush=True)
    off, on = median(delays[False]), median(delays[True])
    yield f"voice to voice: {off:.0f} ms blind, {on:.0f} ms seeing, {on / off - 1:+.0%} (target +20%)", on < 1.2 * off


def main() -> int:
    enclosure.enter()  # first, since it starts this process anew
    parts = {part.__name__: part for part in (accuracy, link, stream, voice, memory)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(parts), help="run this part; may be repeated")
    parser.add_argument("--minutes", type=float, default=10, help="of the memory run")
    parser.add_argument("--turns", type=int, default=8, help="spoken with the camera off, and as many with it on")
    parser.add_argument("--model", help="the language model of those turns (default: a scripted reply)")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    figures: list[Figure] = []
    for name in options.only or parts:
        with tempfile.TemporaryDirectory() as home:
            figures += parts[name](Path(home), options)
    print(*(f"{line}{'' if met else '  MISSED'}" for line, met in figures), sep="\n")
    return int(not all(met for _, met in figures))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except JackyError as error:
        sys.exit(str(error))
