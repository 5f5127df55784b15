import subprocess
import sys

BOTH_USES = """
from piper import espeakbridge

from jacky_voice.listening.name import Name
from jacky_voice.speaking.phonemes import phonemize

starts, start = [], espeakbridge.initialize
espeakbridge.initialize = lambda folder: starts.append(start(folder))
phonemize(["Hello"], "en-us", "hlo")
Name("Jacky", "en")
print(len(starts))
"""


def test_a_process_that_speaks_and_listens_starts_espeak_once():
    assert subprocess.check_output([sys.executable, "-c", BOTH_USES], text=True) == "1\n"
