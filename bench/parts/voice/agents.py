"""Jacky and Pipecat, each started on the virtual card and reporting what it heard and what its history kept."""

import argparse
import json
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx2
import psutil
from jacky_msgs.msg import Transcript, Turn
from playwright.sync_api import sync_playwright

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.node import NAMESPACE
from jacky_common.ros import qos
from jacky_console.graph.client import Client
from jacky_cortex.phrases import phrases
from jacky_cortex.settings import TEMPERATURE
from jacky_cortex.turn.prompting import SPOKEN_REPLY_TOKENS, character

from harness.virtual_card import VirtualCard, start

PIPER = "en_US-ljspeech-medium"
STARTUP_SECONDS = 600


@dataclass(frozen=True)
class Note:
    kind: str
    """"heard": the words of a turn; "reopened": it takes the last of those back; "kept": a reply as in the history."""
    text: str
    time: float


@dataclass
class Agent:
    process: psutil.Process
    notes: list[Note] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)


@contextmanager
def jacky(card: VirtualCard, folder: Path, whisper: str, *arguments: str) -> Iterator[Agent]:
    home = folder / "home"
    (home / "settings").mkdir(parents=True, exist_ok=True)
    (home / "settings" / "listener.yaml").write_text(f"whisper: {whisper}\nneeds_name: false\n")  # no clip has the name
    namespace = f"{NAMESPACE}_bench_{os.getpid()}"
    command = [sys.executable, "-m", "jacky_console", "run", f"namespace:={namespace}", *arguments]
    command += ["desktop:=sim", "kinect:=off", "port:=0"]
    with ExitStack() as stack:
        environment = os.environ | card.variables | {"JACKY_HOME": str(home)}
        agent = Agent(psutil.Process(start(stack, command, env=environment, stdout=sys.stderr).pid))
        client = stack.enter_context(Client(argparse.Namespace(namespace=namespace, wait=STARTUP_SECONDS)))

        def on_transcript(transcript: Transcript) -> None:
            if kind := {Transcript.FINAL: "heard", Transcript.REOPENED: "reopened"}.get(transcript.kind):
                agent.notes.append(Note(kind, transcript.text, time.time()))

        def on_turn(turn: Turn) -> None:
            agent.turns.append(turn)
            agent.notes.append(Note("kept", turn.said, time.time()))

        client.node.create_subscription(Transcript, "transcript", on_transcript, qos.STREAM)
        client.node.create_subscription(Turn, "turns", on_turn, qos.STREAM)
        client.wait_for_graph("audio", "listener", "speaker", "cortex", "guard")
        time.sleep(1)
        client.wait_for_graph()
        yield agent


@contextmanager
def in_browser(card: VirtualCard, agent: Agent) -> Iterator[None]:
    environment = os.environ | card.variables

    def pactl(*words: str) -> list[str]:
        return subprocess.check_output(["pactl", *words], env=environment, text=True).splitlines()

    # Chromium lists no monitor as a microphone. A new default source takes the card's tapes along, so they go back.
    tapes = [line.split()[:2] for line in pactl("list", "short", "source-outputs")]
    pactl("load-module", "module-remap-source", "master=mic.monitor", "source_name=heard")
    pactl("set-default-source", "heard")
    for tape, source in tapes:
        pactl("move-source-output", tape, source)
    own = agent.process.environ()
    command = [sys.executable, "-m", "jacky_console", "page", "--namespace", f"{NAMESPACE}_bench_{os.getpid()}"]
    link = subprocess.check_output(command, env=own, text=True).strip()
    options = {"args": ["--use-fake-ui-for-media-stream"], "ignore_default_args": ["--mute-audio"]}
    with sync_playwright() as playwright:
        environment["PULSE_SOURCE"] = "heard"
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), env=environment, **options)
        (tab := browser.new_page()).goto(link)
        tab.get_by_label("Talk on this device").click()
        tab.wait_for_timeout(3000)
        yield


@contextmanager
def llama_server() -> Iterator[dict[str, Any]]:
    """The default model for Pipecat, with Jacky's own prompt already in its cache. It must be built for this CPU."""
    words = phrases("en")
    shown = (
        {"role": role, "content": text}
        for pair in words.opening
        for role, text in zip(("user", "assistant"), pair, strict=True)
    )
    messages = [{"role": "system", "content": character(words)}, *shown]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        "llama-server",
        "-m",
        models.locate("smollm3-3b") / "model.gguf",
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
    ]
    command += ["-c", "4096", "-np", "1", "-t", str(min(len(os.sched_getaffinity(0)), 8)), "--log-disable"]
    command += ["--chat-template-kwargs", '{"enable_thinking": false}']  # as Jacky has it
    with ExitStack() as stack, httpx2.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as http:
        server = start(stack, command)
        while server.poll() is None:
            time.sleep(1)
            with suppress(httpx2.TransportError):
                if http.get("/health").is_success:
                    break
        first = {"messages": [*messages, {"role": "user", "content": "Hello."}], "max_tokens": 1}
        http.post("/v1/chat/completions", json=first, timeout=STARTUP_SECONDS).raise_for_status()
        options = {"temperature": TEMPERATURE.default, "max_tokens": SPOKEN_REPLY_TOKENS}
        yield {"url": f"{http.base_url}/v1", "messages": messages, "options": options}


@contextmanager
def pipecat(card: VirtualCard, folder: Path, whisper: str, python: Path, model: dict[str, Any]) -> Iterator[Agent]:
    files = (models.locate(f"whisper-{whisper}"), models.locate(f"piper-{PIPER}") / f"{PIPER}.onnx")
    # PortAudio reaches PulseAudio through ALSA.
    (folder / ".asoundrc").write_text("pcm.!default { type pulse }\nctl.!default { type pulse }\n")
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "ORT_DISABLE_TELEMETRY": "1", **card.variables}
    with ExitStack() as stack:
        log = stack.enter_context((folder / "pipecat.log").open("w"))
        command = [python, Path(__file__).with_name("pipecat_agent.py"), *files, json.dumps(model)]
        process = start(stack, command, env=environment, stdout=subprocess.PIPE, stderr=log)
        agent = Agent(psutil.Process(process.pid))
        assert process.stdout
        lines = (json.loads(line) for line in process.stdout if line.startswith(b"{"))
        if not next(lines, None):
            raise JackyError(f"Pipecat did not start:\n{Path(log.name).read_text()[-2000:]}")
        threading.Thread(target=lambda: agent.notes.extend(Note(**line) for line in lines), daemon=True).start()
        yield agent
