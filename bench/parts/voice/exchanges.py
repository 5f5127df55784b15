"""A conversation in which every turn interrupts the reply before it, and what the card's tapes show of it."""

import json
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from jacky_console.graph.wav_turn import read_recording
from jacky_voice.listening.wording import plain
from jacky_voice.pcm import MIC_RATE, Samples

from harness.virtual_card import STEP, VirtualCard, levels
from parts.voice.agents import Note

LOUD_OUT = 0.004
LOUD_SHARE = 0.1
"""A clip is loud from 20 dB under its loudest 5 ms."""
PATIENCE = 6.0
"""Seconds, after which a turn counts as unanswered."""
SILENT_FOR = 0.3
"""Seconds without sound that are silence, and not a gap between words."""
SPELLINGS = {"mr": "mister", "4": "four", "5": "five", "7": "seven", "10": "ten", "abby": "abbie"}


@dataclass(frozen=True)
class Clip:
    text: str
    sound: Samples
    loud: float


@dataclass(frozen=True)
class Exchange:
    clip: Clip
    first_sound: float
    last_sound: float
    answered: float
    """When the reply's first sound came; infinite if none did."""


def english_clips(folder: Path) -> list[Clip]:
    """Shortest first."""
    rows = (row for row in json.loads((folder / "manifest.json").read_bytes()) if row["lang"] == "en")
    clips = (clip_of(row["text"], read_recording(folder / row["file"]) / 2) for row in rows)
    return sorted(clips, key=lambda clip: len(clip.sound))


def clip_of(text: str, sound: Samples) -> Clip:
    """Trimmed to 0.15 s around its loud part."""
    threshold = LOUD_SHARE * float(levels(sound).max())
    loud, margin = np.flatnonzero(levels(sound) > threshold) * STEP, int(0.15 * MIC_RATE)
    return Clip(text, sound[max(loud[0] - margin, 0) : loud[-1] + margin], threshold)


def exchange(card: VirtualCard, clip: Clip, patience: float) -> Exchange:
    began = time.time()
    card.say(clip.sound)
    loud = card.microphone.loud(began, time.time(), clip.loud)
    while not (reply := card.loudspeaker.loud(loud[-1], time.time(), LOUD_OUT)) and time.time() < loud[-1] + patience:
        time.sleep(0.1)
    return Exchange(clip, loud[0], loud[-1], reply[0] if reply else np.inf)


def converse(card: VirtualCard, clips: Sequence[Clip], turns: int) -> list[Exchange]:
    """One more exchange than `turns`: the first only warms up, and gives the second something to interrupt."""
    cuts, exchanges = random.Random(0), []
    for number in range(turns + 1):
        exchanges.append(latest := exchange(card, clips[number % len(clips)], patience=PATIENCE))
        time.sleep(max(min(latest.answered - time.time(), 0) + cuts.uniform(0.7, 1.8), 0))
    return exchanges


def fell_silent(card: VirtualCard, since: float) -> float:
    loud = [since, *card.loudspeaker.loud(since, since + 5, LOUD_OUT), np.inf]
    return next(one for one, following in pairwise(loud) if following - one > SILENT_FOR)


def heard_in(notes: Sequence[Note], since: float, until: float) -> str:
    parts: list[str] = []
    for note in notes:
        if since <= note.time < until and note.kind != "kept":
            parts = [*parts, note.text] if note.kind == "heard" else parts[:-1]
    return " ".join(parts)


def kept_after(notes: Sequence[Note], since: float, until: float) -> str:
    return next((note.text for note in notes if note.kind == "kept" and since <= note.time < until), "")


def word_errors(said: str, heard: str) -> int:
    """Words substituted, missed or added."""
    wanted, got = ([SPELLINGS.get(word, word) for word in plain(text)] for text in (said, heard))
    row = list(range(len(got) + 1))
    for word in wanted:
        above, row = row, [row[0] + 1]
        for place, other in enumerate(got):
            row.append(min(above[place] + (word != other), above[place + 1] + 1, row[place] + 1))
    return row[-1]
