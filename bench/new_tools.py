"""Forty tools that bring only a name, a description and a schema, as an MCP server's do, beside Jacky's own.

`jacky plan` gets wishes for them and remarks on their subjects. A wish is right if its tool is called, or if Jacky asks
for a value of it or a yes, and nothing else changes. Then the live graph answers the same talk with and without the
tools. The rows are model-written, and have been seen.
"""

import argparse
import json
import statistics
import subprocess
import sys
import time
from pathlib import Path

from jacky_msgs.srv import ListTools

from jacky_common.ros import conversions
from jacky_common.tools import READING_NAMES, Tool

from harness.launch_scenarios import command
from harness.real_model import companion, fresh_home

TARGET, SLOWER = 0.85, 1.1
TALK = (
    "Good morning!", "I slept badly last night.", "What is the capital of Kenya?", "Tell me a joke.",
    "My sister is coming for the weekend.", "How do I get a stain out of linen?", "Do you like the rain?",
    "I think I'll have an early night.", "Why is the sky blue?", "That was a long day.",
)  # fmt: skip
PAUSE = 3  # seconds in which the next prompt is read ahead


def plans(requests, tools):
    rows = "".join(json.dumps({"user": request, "tools": tools}) + "\n" for request in requests)
    done = subprocess.run(command("plan", "-", "--json"), input=rows, stdout=subprocess.PIPE, text=True, check=True)
    return [json.loads(line) for line in done.stdout.splitlines()]


def choices(rows):
    """How many wishes are right, how many of those are whole calls, and how many remarks lead to a call."""
    right = whole = called = 0
    wishes = [*rows["wishes"], *({"user": remark, "tool": None} for remark in rows["remarks"])]
    for wish, plan in zip(wishes, plans([wish["user"] for wish in wishes], rows["tools"]), strict=True):
        calls = {call["tool"] for call in plan["calls"]}
        others = {name for name in calls - {wish["tool"]} if not name.startswith(READING_NAMES)}
        is_right = wish["tool"] in (*calls, plan["asks"]) and not others if wish["tool"] else not calls
        right, whole = right + (is_right and bool(wish["tool"])), whole + (is_right and wish["tool"] in calls)
        called += not (wish["tool"] or is_right)
        shown = [(each["tool"] or each["kind"], each["arguments"], each["says"]) for each in plan["plan"]]
        print(
            f"{'right' if is_right else 'WRONG'} {plan['seconds']:.1f} s {wish['user']} [{wish['tool']}]\n      {shown}"
        )
    return right, whole, called


def first_tokens(graph):
    times = []
    for request in (TALK[0], *TALK):
        time.sleep(PAUSE)
        marks = {mark.name: mark.time for mark in graph.ask(request).timeline}
        times.append(marks.get("first_token", marks["guard"]) - marks["start"])
    return statistics.median(times[1:])


def delay(tools):
    offered = [Tool(**tool, changes_world=not tool["name"].startswith(READING_NAMES)) for tool in tools]
    listing = ListTools.Response(tools=[conversions.tool_to_msg(tool) for tool in offered])
    with fresh_home() as home, companion(home, memory=False) as graph:
        without = first_tokens(graph)
        graph.node.create_service(ListTools, "~/list_tools", lambda *_: listing)
        time.sleep(10 * PAUSE)
        return without, first_tokens(graph)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("rows") / "new_tools.json")
    parser.add_argument("--only", choices=("plans", "delay"))
    arguments = parser.parse_args()
    rows = json.loads(arguments.file.read_bytes())
    figures = {}
    if arguments.only != "delay":
        (right, whole, called), wishes = choices(rows), len(rows["wishes"])
        line = f"The right tool: {right} of {wishes} (target {TARGET:.0%}); {whole} with no question"
        figures[line] = right >= TARGET * wishes
        figures[f"Remarks that led to a call: {called} of {len(rows['remarks'])} (target none)"] = not called
    if arguments.only != "plans":
        without, with_them = delay(rows["tools"])
        line = f"Median first token: {without:.2f} s without the tools, {with_them:.2f} s with them"
        figures[line] = with_them <= SLOWER * without
    print(*figures, sep="\n")
    return int(not all(figures.values()))


if __name__ == "__main__":
    sys.exit(main())
