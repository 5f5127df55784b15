"""Time to the first token as the conversation window fills and slides, on the real model through the real graph.

The target: turn 8, with the window sliding, takes at most 1.5 times as long as turn 2. The peer is llama-cpp-python's
own chat completion, which keeps only an unchanged prefix, given the same model, system text and messages.
"""

import argparse
import os
import statistics
import sys
import tempfile
import time

import llama_cpp
from jacky_msgs.srv import SetWindow

from jacky_common.settings import Settings
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.phrases import phrases
from jacky_cortex.settings import CORTEX, MEMORY_MAX_TURNS
from jacky_cortex.turn.prompting import character

from harness.live_graph import Graph, free_domain

TARGET = 1.5
# Questions of one length, so that only the window differs between turns.
COUNTRIES = ["France", "Spain", "Italy", "Japan", "Egypt", "Canada", "Peru", "Kenya"]
QUESTIONS = [f"What is the capital of {country}?" for country in COUNTRIES]


def jacky(model, pause, runs):
    """For each run, the seconds to the first token of each turn; and the replies."""
    with tempfile.TemporaryDirectory() as home, free_domain() as domain:
        os.environ.update(JACKY_HOME=home, ROS_DOMAIN_ID=str(domain))
        with Graph(home) as graph:
            graph.start("cortex", "jacky_cortex.cortex_node", model=model, temperature=0)
            graph.start("guard", "jacky_cortex.guard_node")
            graph.start("desktop", "jacky_sim.sim_desktop_node")
            graph.ready()
            rows = []
            for _ in range(runs):
                graph.call(SetWindow, "cortex/set_window")
                seconds, replies = [], []
                for question in QUESTIONS:
                    asked = time.time()
                    turn = graph.ask(question)
                    if turn.error_code:
                        sys.exit(turn.error_msg)
                    seconds.append(next(mark.time for mark in turn.timeline if mark.name == "first_token") - asked)
                    replies.append(turn.said)
                    time.sleep(pause)
                rows.append(seconds)
    return rows, replies


def peer(model, replies):
    choice = model_choice(Settings("cortex", CORTEX, {"model": model}))
    threads = {"n_threads": choice.threads, "n_threads_batch": choice.threads}
    llama = llama_cpp.Llama(str(choice.gguf_file()), n_ctx=2048, verbose=False, **threads)
    window, seconds = [], []
    for question, reply in zip(QUESTIONS, replies, strict=True):
        asked, start = {"role": "user", "content": question}, time.time()
        llama.create_chat_completion(
            [{"role": "system", "content": character(phrases("en"))}, *window, asked], max_tokens=1
        )
        seconds.append(time.time() - start)
        window = [*window, asked, {"role": "assistant", "content": reply}][-2 * MEMORY_MAX_TURNS.default :]
    return seconds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="smollm3-3b")
    parser.add_argument("--pause", type=float, default=1.0, help="seconds between a reply and the next question")
    parser.add_argument("--runs", type=int, default=3, help="conversations; the median of each turn is shown")
    arguments = parser.parse_args()
    rows, replies = jacky(arguments.model, arguments.pause, arguments.runs)
    ours = [statistics.median(turn) for turn in zip(*rows, strict=True)]
    theirs = peer(arguments.model, replies)
    print("first token, ms  " + "".join(f"turn {number}".rjust(8) for number in range(1, 9)))
    for name, seconds in (("Jacky", ours), ("llama-cpp-python", theirs)):
        print(name.ljust(17) + "".join(f"{1000 * each:8.0f}" for each in seconds))
    ratio = ours[7] / ours[1]
    print(f"turn 8: {ratio:.2f} x turn 2 (target {TARGET}), {ours[7] / theirs[7]:.2f} x the peer")
    return int(ratio > TARGET)


if __name__ == "__main__":
    sys.exit(main())
