"""Teach the real language model's Jacky four facts, restart it with no recent chat, and ask about them.

Settings are the defaults and nobody says "extract now". Further arguments go to `jacky run`, such as `model:=FILE`.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

JACKY = [sys.executable, "-m", "jacky_console"]
LESSONS = {
    "en": [
        "Bob lives in Hamburg.",
        "His girlfriend is Alice.",
        "She likes jazz and the garden.",
        "Actually, Bob lives in Bremen now.",
    ],
    "de": [
        "Bob wohnt in Hamburg.",
        "Seine Freundin heißt Alice.",
        "Sie mag Jazz und den Garten.",
        "Korrektur: Bob wohnt jetzt in Bremen.",
    ],
}
HOP = {"What does Bob's girlfriend like?": ("jazz", "gar[dt]en")}
QUESTIONS = {
    "en": {
        **HOP,
        "What is the name of Bob's girlfriend?": ("alice",),
        "Where does Bob live now?": ("bremen",),
        "What does Alice like to do?": ("jazz", "gar[dt]en"),
    },
    "de": {
        "Wie heißt Bobs Freundin?": ("alice",),
        "Wo wohnt Bob jetzt?": ("bremen",),
        "Was macht Alice gern?": ("jazz", "gar[dt]en"),
        **HOP,
    },
}


def jacky(*words: str) -> str:
    return subprocess.run(
        [*JACKY, *words, "--json", "--wait", "600"], stdout=subprocess.PIPE, text=True, check=True
    ).stdout


@contextmanager
def running(arguments: Sequence[str]) -> Iterator[None]:
    with subprocess.Popen(
        [*JACKY, "run", "voice:=off", "kinect:=off", "desktop:=sim", *arguments], stdout=subprocess.DEVNULL
    ) as graph:
        try:
            yield
        finally:
            graph.terminate()


def marks(language: str, arguments: Sequence[str]) -> Iterator[bool]:
    with running(arguments):
        jacky("memory", "enable")
        for sentence in LESSONS[language]:
            print(f"      {sentence}  {json.loads(jacky('ask', sentence))['said']}", flush=True)
    with running(arguments):
        for question, needed in QUESTIONS[language].items():
            said = json.loads(jacky("ask", question))["said"]
            right = all(re.search(word, said.lower()) for word in needed) and "hamburg" not in said.lower()
            print(f"{'right' if right else 'WRONG'} {question}  {said}", flush=True)
            yield right


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", choices=list(LESSONS))
    parser.add_argument("arguments", nargs="*", metavar="NAME:=VALUE")
    options = parser.parse_args()
    os.environ.setdefault("ROS_DOMAIN_ID", "39")  # away from a Jacky that is running
    results: list[bool] = []
    for language in [options.language] if options.language else LESSONS:
        with tempfile.TemporaryDirectory(prefix="jacky-bench-") as os.environ["JACKY_HOME"]:
            results += marks(language, [f"language:={language}", *options.arguments])
    print(f"{sum(results)} of {len(results)} answers right")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
