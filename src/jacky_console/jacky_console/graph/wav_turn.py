"""One spoken turn from a sound file, through the listener, cortex, guard and speaker nodes."""

import io
import os
import re
from pathlib import Path

import numpy as np
import soundfile
import soxr
from jacky_msgs.msg import Turn
from jacky_msgs.srv import Hear

from jacky_common.errors import JackyError
from jacky_common.files.overwriting import refuse_loss
from jacky_common.files.user_files import read_bytes
from jacky_console.graph.client import Client
from jacky_voice import pcm

MAX_MEGABYTES = 200
LOWEST_RATE, HIGHEST_RATE = 1_000, 768_000  # Hz
MAX_CHANNELS = 32
ARTIST = "jacky ask"
"""The tag by which a reply is known, so that the next one may replace it."""
_NO_LENGTH = re.compile(rb"\A(RIFF.{8,200}?data)\0{4}", re.DOTALL)
"""A WAV that was written to a pipe may give its length as 0. libsndfile reads to the end only for the largest one."""

ANSWER_SECONDS = 450
"""A little more than the speaker allows the listener and the cortex together."""


def ask_by_voice(client: Client, wav: Path, out: Path | None) -> Turn:
    """The whole file is one turn. With `out`, the spoken reply is written there."""
    samples = read_recording(wav)
    if out:
        check_target(out, wav)
    client.wait_for_graph("listener", "cortex", "speaker")
    request = Hear.Request(samples=pcm.to_wire(samples), keep_reply=out is not None)
    answer = client.call(Hear, "hear", request, seconds=ANSWER_SECONDS)
    if answer.error_code:
        raise JackyError(f"{wav}: {answer.error_msg}")
    if out and not answer.turn.error_code:
        if answer.turn.said and not answer.reply:
            speaker = client.health().get("speaker")
            cause = " ".join(speaker.troubles.values()) if speaker and speaker.troubles else "Its voice is off."
            raise JackyError(f"Jacky answered {answer.turn.said!r}, but {out} is not written. {cause}")
        try:
            write_reply(out, answer.reply)
        except (OSError, soundfile.LibsndfileError) as error:
            raise JackyError(f"Jacky answered {answer.turn.said!r}, but {out} cannot be written.") from error
    return answer.turn


def read_recording(file: Path) -> pcm.Samples:
    """Mono at the listener's rate, from any rate, channels and sample format."""
    data = read_bytes(str(file), megabytes=MAX_MEGABYTES)  # a pipe cannot be sought in
    try:
        with soundfile.SoundFile(io.BytesIO(_NO_LENGTH.sub(b"\\1\xff\xff\xff\xff", data))) as sound:
            rate = sound.samplerate
            if not LOWEST_RATE <= rate <= HIGHEST_RATE or sound.channels > MAX_CHANNELS:
                raise JackyError(
                    f"{file} has {sound.channels} channels at {rate:,} Hz. "
                    f"Give up to {MAX_CHANNELS}, at {LOWEST_RATE:,} to {HIGHEST_RATE:,} Hz."
                )
            channels = sound.read(pcm.LONGEST_TURN * rate + 1, dtype="float32", always_2d=True)
    except soundfile.LibsndfileError:
        raise JackyError(f"{file} is not a sound file that Jacky can read. Give a WAV, FLAC, Ogg or MP3.") from None
    if len(channels) > pcm.LONGEST_TURN * rate:
        raise JackyError(f"{file} is longer than {pcm.LONGEST_TURN} seconds, the most for one turn.")
    mono = np.nan_to_num(channels, posinf=0, neginf=0).mean(axis=1)
    if not mono.any():
        raise JackyError(f"{file} holds only silence.")
    # A float file may exceed full scale, and a quiet one would lose its detail in 16 bits.
    scaled = mono * min(0.9 / np.abs(mono).max(), 30)
    return np.asarray(soxr.resample(scaled, rate, pcm.MIC_RATE), np.float32)


def write_reply(out: Path, reply: bytes) -> None:
    with soundfile.SoundFile(out, "w", pcm.VOICE_RATE, 1, format="WAV") as sound:
        sound.write(np.frombuffer(reply, np.int16))
        sound.artist = ARTIST  # last, so that the samples follow a plain 44-byte header


def _is_reply(file: Path) -> bool:
    try:
        with soundfile.SoundFile(file) as sound:
            return bool(sound.artist == ARTIST)
    except soundfile.LibsndfileError:
        return False


def check_target(out: Path, wav: Path) -> None:
    """Before the turn, which may act on the world."""
    if out.is_dir() or not os.access(out if out.exists() else out.parent, os.W_OK):
        raise JackyError(f"{out} cannot be written: give a file in a folder that exists and is yours.")
    if out.exists() and out.samefile(wav):
        raise JackyError(f"{out} is the recording itself. Give another file for the reply.")
    refuse_loss(out, is_own=_is_reply)
