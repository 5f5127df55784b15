"""The whole of Jacky on two hosts: real voice and sight, a scripted language model, and a virtual sound card."""

import json
import os
import sys
import time
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import pytest
from jacky_msgs.msg import Skeletons, Spoken, Transcript, Turn
from rcl_interfaces.srv import GetParameters

from jacky_common.settings import Settings
from jacky_voice import choices, settings
from jacky_voice.listening.wording import plain
from jacky_voice.pcm import MIC_RATE

from harness.hosts import Hosts
from harness.live_graph import PATIENCE, until
from harness.pairs import JACKY, pair
from harness.room import spoken
from harness.virtual_card import VirtualCard, start

GARDEN = "The garden is green, and the roses are red."
STORY = " ".join(["The river runs past the old mill and on through the fields to the sea."] * 6)
SCRIPT = [{"when": "(?i)please|story", "say": [STORY]}, {"say": [GARDEN]}]
WRONG_CLOCK = "import time; true = time.time; time.time = lambda: true() - 86400"
LOUD = 0.01
SLOWEST_WORD = 0.6  # seconds


@pytest.fixture
def both(needs, domain, home, tmp_path):
    """The companion is running, and the robot is started after it, with its cable out and its clock a day behind."""
    needs("ip", "mount", "pulseaudio", "pactl", "parec", "pacat")
    (tmp_path / "script.yaml").write_text(json.dumps(SCRIPT))
    (tmp_path / "sitecustomize.py").write_text(WRONG_CLOCK)
    for file, line in {
        tmp_path / "robot" / "settings" / "audio.yaml": "echo: headphones",
        tmp_path / "robot" / "settings" / "kinect.yaml": "compressed_rate: 2",
        home / "settings" / "bodies.yaml": "greet: false",
        home / "settings" / "listener.yaml": "threads: 1\nneeds_name: false",
        home / "settings" / "speaker.yaml": "threads: 1",
    }.items():
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(line)
    with ExitStack() as stack:
        hosts, card = stack.enter_context(Hosts()), stack.enter_context(VirtualCard(tmp_path))

        def launch(host, *words, **variables):
            log = tmp_path / f"{host}.log"
            stack.callback(lambda: print(f"--- {host}\n{log.read_text()}"))
            command = [*hosts.on(host), *JACKY, "run", *words, "network:=lan"]
            return start(stack, command, env=os.environ | variables, stderr=stack.enter_context(log.open("w")))

        pair(hosts, tmp_path / "robot")
        brain = launch("jacky", f"model:={tmp_path / 'script.yaml'}", "desktop:=sim", "embedder:=off", "port:=0")
        stack.enter_context(hosts.inside("jacky"))
        graph = stack.enter_context(hosts.graph("jacky", tmp_path))
        with hosts.cut():
            own = {"JACKY_HOME": str(tmp_path / "robot"), "PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
            launch("robot", "senses", "kinect:=synthetic", **own, **card.variables)
            graph.ready("cortex", "guard", "listener", "speaker", "bodies", "memory", "page", "audio", "kinect")
            until(lambda: "paired machine is not connected" in (tmp_path / "robot.log").read_text())
            assert "not connected" in troubles(graph, "audio")
            assert "not connected" in graph.set("audio", muted=True)[0].reason
            assert graph.ask("Hello.").said == GARDEN
        until(lambda: is_linked(graph))
        yield SimpleNamespace(hosts=hosts, card=card, graph=graph, brain=brain, stack=stack)


def troubles(graph, node):
    return " ".join(pair.value for pair in graph.health[node].values)


def is_linked(graph):
    lines = [troubles(graph, node) for node in ("audio", "kinect", "link")]
    return all(line.startswith("true") and "not connected" not in line for line in lines)


@pytest.mark.timeout(600)
def test_jacky_talks_and_sees_across_a_link_that_fails(both, tmp_path):
    graph, card = both.graph, both.card
    chosen = Settings("test", settings.SPEAKER, {"voice": "piper", "threads": 1})
    voice = choices.loaded(choices.voice(chosen), chosen)
    voice._scales[[0, 2]] = 0  # no randomness, so that every run hears the same sound
    garden, story = (
        spoken(voice, text, MIC_RATE) for text in ("What colour is the garden?", "Please tell me a story.")
    )
    turns, played = graph.listen(Turn, "turns"), graph.listen(Spoken, "spoken")
    skeletons, transcripts = graph.listen(Skeletons, "skeletons"), graph.listen(Transcript, "transcript")
    both.stack.callback(lambda: print([(one.kind, one.text) for one in transcripts], [one.said for one in turns]))

    def sees_the_figure():
        """The camera is closed again afterwards, which leaves a small machine's cores to the voice."""
        skeletons.clear()
        assert graph.set("kinect", allow_camera=True)[0].successful
        until(lambda: skeletons and any("raised_hand_right" in one.gestures for one in skeletons[-1].skeletons))
        return graph.set("kinect", allow_camera=False)[0].successful

    def words_played():
        return len(played[-1].text.split()) if played else 0

    assert sees_the_figure()
    graph.ready("listener", "speaker")

    # A short cut costs nothing but the wait.
    card.say(garden)
    until(words_played, 2 * PATIENCE)
    with both.hosts.cut():
        time.sleep(1)
    [turn] = until(lambda: turns)
    assert {"what", "garden"} & set(plain(turn.request)) and (turn.said, turn.interrupted) == (GARDEN, False)
    assert all(abs(mark.time - time.time()) < 3600 for mark in turn.timeline)

    facing = {
        next(word for word in process.cmdline() if word.startswith("jacky_"))
        for process in [psutil.Process(both.brain.pid), *psutil.Process(both.brain.pid).children(recursive=True)]
        if {socket.laddr.ip for socket in process.net_connections()} - {"127.0.0.1"}
    }
    assert facing == {"jacky_common.link_node"}

    # A cut that outlasts the session ends the reply, on both sides and for good.
    played.clear()
    began = time.time()
    card.say(story)
    until(lambda: words_played() >= 4)
    with both.hosts.cut():
        cut_at = time.time()
        turn = until(lambda: turns[1:])[0]
        until(lambda: not is_linked(graph) and time.time() > cut_at + 7)
    until(lambda: is_linked(graph))
    assert sees_the_figure()
    assert graph.set("audio", muted=True)[0].successful
    until(lambda: card.recorders() == 0)
    assert "muted: true" in (tmp_path / "robot" / "settings" / "audio.yaml").read_text()
    assert graph.call(GetParameters, "audio/get_parameters", names=["echo"]).values[0].string_value == "headphones"
    assert graph.set("audio", muted=False)[0].successful
    until(lambda: card.recorders() == 1)
    sounded = card.loudspeaker.loud(began, time.time(), LOUD)
    assert sounded[-1] < cut_at + 2.5
    heard = len(spoken(voice, turn.said, MIC_RATE)) / MIC_RATE
    assert turn.interrupted and STORY.startswith(turn.said) and len(turn.said.split()) >= 4
    assert heard < sounded[-1] - sounded[0] + SLOWEST_WORD

    card.say(garden)
    assert until(lambda: turns[2:])[0].said == GARDEN and len(turns) == 3
