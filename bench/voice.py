"""The voice's figures: against Pipecat with a scripted and with the real model, idle, and who is speaking.

See docs/voice.md for the method. It exits 1 where a target is missed.
"""

import argparse
import json
import os
import shutil
import signal
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from statistics import median

import numpy as np

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.isolation import enclosure
from jacky_voice.listening.whisper import Whisper
from jacky_voice.listening.wording import plain
from jacky_voice.pcm import MIC_RATE

from harness.virtual_card import VirtualCard
from parts.voice import agents, real_talk
from parts.voice import echo as voice_echo
from parts.voice import exchanges as voice_talk
from parts.voice import speakers as voice_speakers
from parts.voice.exchanges import Clip

REPLY = "The weather will stay warm and dry all through the weekend in most parts of the country."
SPEECH = Path(os.environ.get("JACKY_TEST_DATA", Path(__file__).parents[2] / "shared" / "data")) / "speech"
IDLE_SECONDS = 20

Figure = tuple[str, bool]
"""A line to print, and whether it meets its target."""


@dataclass(frozen=True)
class Result:
    voice_to_voice: list[float]
    to_silence: list[float]
    word_errors: int
    true_histories: int
    talked_over: int


def measure(card: VirtualCard, agent: agents.Agent, clips: Sequence[Clip], turns: int) -> Callable[[], Result]:
    """Holds the conversation now, and gives what judges it later, when nothing is being timed."""
    time.sleep(3)  # for the models' first runs
    exchanges = voice_talk.converse(card, clips, turns)

    def judge() -> Result:
        ear = Whisper(models.locate("whisper-base"), language="en", threads=2, gpu=False)
        delays, silences, errors, true_histories, talked_over = [], [], 0, 0, 0
        for before, turn in pairwise(exchanges):
            silent = voice_talk.fell_silent(card, turn.first_sound)
            answered = min(turn.answered, turn.last_sound + voice_talk.PATIENCE)
            heard = voice_talk.heard_in(agent.notes, turn.first_sound, answered)
            kept = voice_talk.kept_after(agent.notes, turn.first_sound, answered)
            played = ear.transcribe(card.loudspeaker.between(min(before.answered, silent) - 0.2, silent + 0.2))
            delays.append(1000 * (turn.answered - turn.last_sound))
            silences.append(1000 * (silent - turn.first_sound) if before.answered < np.inf else np.inf)
            errors += voice_talk.word_errors(turn.clip.text, heard)
            true_histories += abs(len(plain(kept)) - len(plain(played))) <= 1
            talked_over += bool(card.loudspeaker.loud(silent + 0.1, turn.last_sound, voice_talk.LOUD_OUT))
            print(f"{delays[-1]:5.0f} ms, silent in {silences[-1]:4.0f} ms: {heard!r}; {played!r} kept as {kept!r}")
        # A turn without an answer has no delay, and leaves nothing to interrupt. It is counted by itself.
        delays, silences = ([ms for ms in times if ms < np.inf] for times in (delays, silences))
        return Result(delays, silences, errors, true_histories, talked_over)

    return judge


def peer(card: VirtualCard, folder: Path, clips: Sequence[Clip], options: argparse.Namespace) -> Iterator[Figure]:
    enough = 19 / 20 * options.turns
    with agents.jacky(card, folder, options.whisper, _scripted(folder)) as agent:
        judge_jacky = measure(card, agent, clips, options.turns)
    if not options.pipecat:
        ours = judge_jacky()
        yield f"Jacky alone: voice to voice {median(ours.voice_to_voice):.0f} ms, word errors {ours.word_errors}", True
        yield f"{options.turns} cuts, history within a word: {ours.true_histories}", ours.true_histories >= enough
        yield "against Pipecat: not run; give its interpreter with --pipecat", False
        return
    with agents.pipecat(card, folder, options.whisper, options.pipecat, {"reply": REPLY}) as agent:
        judge_pipecat = measure(card, agent, clips, options.turns)
    ours, theirs = judge_jacky(), judge_pipecat()
    for name, one, other, percentile, target in (
        ("voice to voice, median", ours.voice_to_voice, theirs.voice_to_voice, 50, 0.6),
        ("voice to voice, p95", ours.voice_to_voice, theirs.voice_to_voice, 95, 0.6),
        ("first sound to silence, median", ours.to_silence, theirs.to_silence, 50, 0.4),
    ):
        here, there = (float(np.percentile(times, percentile)) for times in (one, other))
        yield _ratio(f"against Pipecat with a scripted reply, {name}", here, there, target)
    yield f"word errors: Jacky {ours.word_errors}, Pipecat {theirs.word_errors}", ours.word_errors <= theirs.word_errors
    yield (
        f"{options.turns} cuts, history within a word: Jacky {ours.true_histories}, Pipecat {theirs.true_histories}",
        ours.true_histories >= enough,
    )
    answers = len(ours.voice_to_voice), len(theirs.voice_to_voice)
    yield f"turns answered: Jacky {answers[0]}, Pipecat {answers[1]}", answers[0] == options.turns
    yield f"began a reply inside a turn: Jacky {ours.talked_over}, Pipecat {theirs.talked_over}", True


def talk(card: VirtualCard, folder: Path, _: Sequence[Clip], options: argparse.Namespace) -> Iterator[Figure]:
    texts = real_talk.TALK[: options.turns + 1]
    with agents.jacky(card, folder, options.whisper) as agent:
        talked, commanded = real_talk.converse(card, texts), real_talk.converse(card, real_talk.COMMANDS)
    yield f"talk, ms after the last sound: {real_talk.stages(agent, talked)}", True
    yield f"a command: {real_talk.stages(agent, commanded)}", True
    with agents.jacky(card, folder, options.whisper, _scripted(folder, "That sounds good to me.")):
        scripted = real_talk.delay(real_talk.converse(card, real_talk.TALK[: len(real_talk.COMMANDS)]))
    yield _ratio("a command against a scripted reply", real_talk.delay(commanded), scripted, 1.3)
    if not (options.pipecat and shutil.which("llama-server")):
        yield f"talk: {real_talk.delay(talked):.0f} ms; against Pipecat it needs --pipecat and llama-server", False
        return
    with (
        agents.llama_server() as server,
        agents.pipecat(card, folder, options.whisper, options.pipecat, server),
    ):
        theirs = real_talk.delay(real_talk.converse(card, texts))
    yield _ratio("talk against Pipecat", real_talk.delay(talked), theirs, 0.6)


def browser(card: VirtualCard, folder: Path, _: Sequence[Clip], options: argparse.Namespace) -> Iterator[Figure]:
    """The same card, first as the audio node's own and then as Chromium's."""
    with agents.jacky(card, folder, options.whisper, _scripted(folder, "That sounds good to me.")) as agent:
        texts = real_talk.TALK[: min(options.turns, 10) + 1]
        own = real_talk.delay(real_talk.converse(card, texts))
        with agents.in_browser(card, agent):
            tabs = real_talk.delay(real_talk.converse(card, texts))
    yield f"voice to voice in the browser: {tabs:.0f} ms, on the card {own:.0f} (target 300 more)", tabs - own <= 300


def kokoro(card: VirtualCard, folder: Path, _: Sequence[Clip], options: argparse.Namespace) -> Iterator[Figure]:
    with agents.jacky(card, folder, options.whisper, "voice:=kokoro") as agent:
        talked = real_talk.converse(card, real_talk.TALK[: min(options.turns, 6) + 1])
    yield f"talk with Kokoro: {real_talk.delay(talked):.0f} ms; {real_talk.stages(agent, talked)}", True


def speakers(_card: VirtualCard, _: Path, _clips: Sequence[Clip], _options: argparse.Namespace) -> Iterator[Figure]:
    try:
        yield from voice_speakers.figures(SPEECH)
    except JackyError as error:
        yield f"who is speaking: not run. {error}", False


def idle(card: VirtualCard, folder: Path, _: Sequence[Clip], options: argparse.Namespace) -> Iterator[Figure]:
    with agents.jacky(card, folder, options.whisper, _scripted(folder)) as agent:
        nodes = [child for child in agent.process.children(True) if "jacky_voice" in " ".join(child.cmdline())]
        time.sleep(3)
        before, began = sum(sum(node.cpu_times()[:2]) for node in nodes), time.monotonic()
        card.say(np.random.default_rng(0).normal(0, 0.003, IDLE_SECONDS * MIC_RATE).astype(np.float32))
        share = (sum(sum(node.cpu_times()[:2]) for node in nodes) - before) / (time.monotonic() - began)
    yield f"idle listening, {len(nodes)} nodes: {share:.1%} of a core (target 15%)", len(nodes) == 3 and share < 0.15


def echo(_card: VirtualCard, _: Path, clips: Sequence[Clip], options: argparse.Namespace) -> Iterator[Figure]:
    yield from voice_echo.figures([clip.sound for clip in clips], options.minutes)


def _scripted(folder: Path, reply: str = REPLY) -> str:
    (folder / "reply.yaml").write_text(json.dumps([{"say": [reply]}]))
    return f"model:={folder / 'reply.yaml'}"


def _ratio(name: str, ours: float, theirs: float, target: float) -> Figure:
    return (
        f"{name}: {ours:.0f} and {theirs:.0f} ms, ratio {ours / theirs:.2f} (target {target})",
        ours <= target * theirs,
    )


def main() -> int:
    enclosure.enter()  # first, since it starts this process anew
    parts = {part.__name__: part for part in (peer, talk, browser, idle, speakers, kokoro, echo)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=list(parts), help="run this part; may be repeated")
    parser.add_argument("--all", action="store_true", help="also run kokoro and echo")
    parser.add_argument("--pipecat", type=Path, default=os.environ.get("PIPECAT_PYTHON"), help="Pipecat's interpreter")
    parser.add_argument("--whisper", default="base", choices=("tiny", "base", "small"), help="for both")
    parser.add_argument("--turns", type=int, default=20)
    parser.add_argument("--minutes", type=float, default=10, help="of echo")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    if not SPEECH.is_dir() or not shutil.which("pulseaudio"):
        raise JackyError(f"This needs pulseaudio, and the speech clips in {SPEECH} (set JACKY_TEST_DATA).")
    figures: list[Figure] = []
    with tempfile.TemporaryDirectory() as folder, VirtualCard(Path(folder)) as card:
        for name in options.only or list(parts)[: None if options.all else -2]:
            figures += parts[name](card, Path(folder), voice_talk.english_clips(SPEECH), options)
    print(*(f"{line}{'' if met else '  MISSED'}" for line, met in figures), sep="\n")
    return int(not all(met for _, met in figures))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except JackyError as error:
        sys.exit(str(error))
