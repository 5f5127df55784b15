"""Wishes with chat around them, and commands that are only talked about, through `jacky plan` with the default models.

The rows are model-written and model-labelled. They have been scored once, and so count as seen.
"""

import sys

from spanish import ALIKE, answered
from understanding import changes


def main() -> int:
    wishes, others = [], []
    for row, plan in answered("chatty.jsonl", ("user", "language"), "plan"):
        tools = [call["tool"] for call in plan["calls"]]
        if row["tool"]:
            wishes.append(is_met := tools in ([row["tool"]], [ALIKE.get(row["tool"])]))
        else:
            others.append(is_met := not changes(plan))
        if not is_met:
            print(row["user"], "|", *tools, "| asks" * bool(plan["asks"]))
    print(f"wishes with the right tool and no question: {sum(wishes)} of {len(wishes)} (target 85%)")
    print(f"other sentences that changed nothing: {sum(others)} of {len(others)} (target 99%)")
    return int(sum(wishes) < 0.85 * len(wishes) or sum(others) < 0.99 * len(others))


if __name__ == "__main__":
    sys.exit(main())
