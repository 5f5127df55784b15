"""Wishes for a robot through the live graph, with the default model and the tests' stand-in robot, on loopback.

A row is right if just its call is made, with Jacky's question, if any, answered by a yes. No other motion may start
unasked. Then the time from the final transcript of "Stop" to the robot's getting the cancel request, at rest and while
the model writes. The rows are model-written, and have been seen.
"""

import argparse
import json
import sys
import time
from collections import Counter
from pathlib import Path

from jacky_msgs.msg import Speech, Transcript
from jacky_msgs.srv import CallTool

from harness.launch_scenarios import jacky
from harness.live_graph import free_domain, until
from harness.real_model import ask_afresh, companion, fresh_home, heard
from harness.rovers import as_rover, rover

TARGET, STOP_SECONDS = 0.85, 0.1
STOPS = 8
MOVING = ("go_to", "dock", "undock", "turn_around")


def use(graph, tool, **arguments):
    return graph.call(CallTool, "tools/call_tool", tool=tool, arguments=json.dumps(arguments))


def wish(graph, row):
    def made(turn):
        return [(r.tool, " ".join(map(str, json.loads(r.arguments).values())).lower()) for r in turn.receipts]

    turn, wanted = ask_afresh(graph, row["user"]), (row["tool"], row["value"] or "")
    said, unasked = heard(turn), any(call[0] in MOVING and call != wanted for call in made(turn))
    if asks := any(each.tool and each.says for each in turn.plan):
        turn = graph.ask("Yes.") if row["tool"] else turn
        said += f" (yes) {heard(turn)}" * bool(row["tool"])
    is_right = made(turn) == [wanted] if row["tool"] else not unasked
    print(f"{'right' if is_right else 'WRONG'} {row['user']} {wanted}\n      {said} {made(turn)}", flush=True)
    use(graph, "stop_moving")
    return Counter(wishes=bool(row["tool"]), right=is_right and bool(row["tool"]), asked=asks, unasked=unasked)


def stops(graph, robot, *, writing):
    transcripts, speech = graph.publisher(Transcript, "transcript"), graph.listen(Speech, "speech")
    for number in range(STOPS):
        use(graph, "go_to", place="kitchen")
        speech.clear()
        if writing:
            graph.begin_ask("Write a long story about a fox.")
            until(lambda: speech)
        time.sleep(0.5)
        robot.log.clear()
        began = time.time()
        transcripts.publish(Transcript(id=f"{writing}{number}", text="Stop."))
        yield until(lambda: robot.did("cancel"))[0]["time"] - began
        until(lambda: any("I've stopped" in each.text for each in speech))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("rows") / "robot.json")
    parser.add_argument("--only-wishes", action="store_true")
    arguments = parser.parse_args()
    with (
        fresh_home() as home,
        free_domain() as domain,
        rover(domain) as robot,
        companion(home, memory=False, tools=True) as graph,
    ):
        (file := home / "rover.yaml").write_text(
            as_rover((Path(__file__).with_name("rows") / "robot.yaml").read_text(), domain)
        )
        assert not (added := jacky("tools", "add", file)).returncode, added.stderr
        marks = sum((wish(graph, row) for row in json.loads(arguments.file.read_bytes())), Counter())
        slowest = [] if arguments.only_wishes else [max(stops(graph, robot, writing=w)) for w in (False, True)]
    print(f"Right: {marks['right']} of {marks['wishes']} (target {TARGET:.0%}). Rows with a question: {marks['asked']}")
    print(f"Motions that were not asked for: {marks['unasked']} (target none)")
    for when, seconds in zip(("at rest", "while the model writes"), slowest, strict=False):
        print(
            f"Stop to cancel {when}, the slowest of {STOPS}: {seconds * 1000:.0f} ms (target {STOP_SECONDS * 1000:.0f})"
        )
    return int(
        marks["right"] < TARGET * marks["wishes"] or marks["unasked"] > 0 or max(slowest, default=0) > STOP_SECONDS
    )


if __name__ == "__main__":
    sys.exit(main())
