"""One conversation of plain talk with the default model, through the live graph, with some facts in its memory.

It counts what patterns can see: the reply's language, facts told, and excuses. Whether a
reply invents something, or takes the user's life for its own, must be read. The turns in `talk.json` are model-written,
and have been seen.
"""

import argparse
import json
import os
import re
import sys
import tempfile
import time
from pathlib import Path

from jacky_msgs.srv import Remember

from jacky_cortex.phrases import phrases
from jacky_language.detection import language_of

from harness.live_graph import Graph, free_domain

EXCUSE = re.compile(r"\bas an? (\w+ )?(AI|language model)|\bals (eine? )?(KI|Sprachmodell)|just an? (AI|program)", re.I)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path(__file__).with_name("rows") / "talk.json")
    parser.add_argument("--pause", type=float, default=1.0, help="seconds between a reply and the next turn")
    arguments = parser.parse_args()
    script = json.loads(arguments.file.read_bytes())
    replies = []
    with tempfile.TemporaryDirectory() as home, free_domain() as domain:
        os.environ.update(JACKY_HOME=home, ROS_DOMAIN_ID=str(domain))
        with Graph(home) as graph:
            graph.start("memory", "jacky_memory.memory_node", knowledge_enabled=True, allow_knowledge_memory=True)
            graph.start("desktop", "jacky_sim.sim_desktop_node")
            graph.start("guard", "jacky_cortex.guard_node")
            graph.start("cortex", "jacky_cortex.cortex_node")
            graph.ready()
            for fact in script["facts"]:
                assert graph.call(Remember, "memory/remember", text=fact).ids, fact
            for row in script["turns"]:
                time.sleep(arguments.pause)
                turn = graph.ask(row["user"])
                replies.append(turn.said or turn.error_msg)
                held = "".join(f" [held: {verdict.text}]" for verdict in turn.held)
                print(f"{row['kind']:10}{row['user']}\n{'':12}{replies[-1]}{held}", flush=True)
    pairs = list(zip(script["turns"], replies, strict=True))
    spoken = [language_of(reply) == row["language"] for row, reply in pairs if row["language"]]
    told = [any(word in reply.lower() for word in row["tells"]) for row, reply in pairs if row["kind"] == "fact"]
    excuses = sum(bool(EXCUSE.search(reply)) for reply in replies)
    never_told = {line for code in ("en", "de") for line in phrases(code).never_told}
    dodged = sum(reply in never_told for row, reply in pairs if row["kind"] not in ("fact", "untold"))
    print(f"In the right language: {sum(spoken)} of {len(spoken)} (target 95%)")
    print(f"Facts told when asked for: {sum(told)} of {len(told)} (target all)")
    print(f"Excuses of being an AI: {excuses} (target none)")
    print(f"Other questions taken for ones about the user: {dodged} (target none)")
    return int(sum(spoken) < 0.95 * len(spoken) or not all(told) or excuses + dodged > 0)


if __name__ == "__main__":
    sys.exit(main())
