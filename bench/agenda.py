"""How fast an agenda of 10,000 entries answers. A tenth of them repeat, and they lie in the five years around today."""

import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from pathlib import Path

from jacky_common.provider import checked
from jacky_common.tools import Call
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import MORNING, Task
from jacky_tools.agenda.entries import Entry, Kind

ENTRIES, TARGET = 10_000, 100  # milliseconds
SUBJECTS = ("Dentist", "Lunch with", "Review of", "Call to", "Choir", "Flight to", "Birthday of", "Gym")
REPEATS = ("FREQ=YEARLY",) * 6 + ("FREQ=MONTHLY",) * 3 + ("FREQ=WEEKLY;COUNT=60",)


def main() -> int:
    chance, start = random.Random(1), MORNING.replace(tzinfo=None)
    entries = [
        Entry.new(
            Kind.EVENT,
            f"{chance.choice(SUBJECTS)} number {number}",
            start + timedelta(hours=chance.randint(-22_000, 22_000)),
            repeat=chance.choice(REPEATS) if number % 10 == 0 else "",
        )
        for number in range(ENTRIES)
    ]
    calls = {
        "a day": ("read_agenda", {"days": "2026-03-05"}),
        "a week": ("read_agenda", {"days": "2026-03-09/2026-03-15"}),
        "what is next": ("read_agenda", {}),
        "a subject": ("read_agenda", {"about": "dentist"}),
        "an unknown subject": ("read_agenda", {"about": "call with the plumber"}),
        "a new alarm": ("set_alarm", {"at": "2026-03-03T07:00"}),
    }
    with tempfile.TemporaryDirectory() as folder:
        pc, began = SimulatedPc(Task(turns=["-"]), Path(folder)), time.perf_counter()
        pc.agenda.put({entry.uid: entry for entry in entries})
        print(f"Storing {ENTRIES:,} entries: {time.perf_counter() - began:.0f} s")
        slowest = 0.0
        for name, (tool, arguments) in calls.items():
            took = []
            for _ in range(20):
                began = time.perf_counter()
                assert checked(Call(tool=tool, arguments=arguments), pc.tools(), pc.perform).ok
                took.append(1000 * (time.perf_counter() - began))
            slowest = max(slowest, p95 := statistics.quantiles(took, n=20)[-1])
            print(f"{name:20} p95 {p95:5.0f} ms (target {TARGET})")
    return int(slowest >= TARGET)


if __name__ == "__main__":
    sys.exit(main())
