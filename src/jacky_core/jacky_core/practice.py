"""What the core practises on: episodes on the simulated PC, made from the tools' example requests."""

import random
import tempfile
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from jacky_common.tools import Call, Example
from jacky_core.actions import ACTIONS, LOUDER, QUIETER, STOP
from jacky_cortex.understanding.ranking import CANNOT, TALK, own_examples
from jacky_language.words import plain
from jacky_sim.pc.computer import SimulatedPc, State, app_id
from jacky_sim.pc.desktop import APPS
from jacky_sim.task import Task
from jacky_tools.pc.catalog import TOOLS

Steps = tuple[tuple[int, int], ...]
"""Each a turn's number and an action's."""

IDLE_SHARE, TWO_TURNS_SHARE = 0.25, 0.2


@dataclass
class Episode:
    """The core never sees `solution`. It only defines the state that the PC must end in."""

    task: Task
    solution: Steps
    _played: dict[Steps, tuple[State, bool]] = field(default_factory=dict)

    def reward(self, steps: Steps) -> float:
        return float(self.after(steps)[0] == self.after(self.solution)[0])

    def after(self, steps: Steps) -> tuple[State, bool]:
        """The PC's state, and whether the last step succeeded."""
        if steps not in self._played:
            with tempfile.TemporaryDirectory(dir="/dev/shm") as folder:  # timers are synced to disk
                pc, is_ok = SimulatedPc(self.task, Path(folder)), False
                for turn, number in steps:
                    action = ACTIONS[number]
                    given = action.filled(self.task.turns[turn].user, pc.desktop.percent)
                    is_ok = (
                        given is not None
                        and pc.perform(Call(tool=action.tool, arguments=_whole(action.tool, given))).ok
                    )
                self._played[steps] = pc.state(), is_ok
        return self._played[steps]


def episodes(held_back: Collection[str], chance: random.Random) -> list[Episode]:
    """None has a request that is `held_back`."""
    barred = set(map(plain, held_back))
    wishes = [wish for wish in _wishes(chance) if plain(wish[0]) not in barred]
    idle = [e.request for name in (TALK, CANNOT) for e in own_examples()[name] if plain(e.request) not in barred]
    found = [_episode([wish], chance) for wish in wishes]
    found += [_episode([(request, STOP)], chance) for request in chance.sample(idle, round(IDLE_SHARE * len(wishes)))]
    closing = [e.request for tool in TOOLS if tool.name == "close_app" for e in tool.examples if _points(e)]
    opening = [wish for wish in wishes if ACTIONS[wish[1]].tool == "open_app"]
    for first in chance.choices(opening, k=round(TWO_TURNS_SHARE * len(wishes))):  # "Close it" needs the state
        close = ACTIONS.index(replace(ACTIONS[first[1]], tool="close_app"))
        found.append(_episode([first, (chance.choice([e for e in closing if plain(e) not in barred]), close)], chance))
    return found


def _whole(tool: str, given: dict[str, object]) -> dict[str, object]:
    schemas = next(each for each in TOOLS if each.name == tool).parameters["properties"]
    return {name: schema["default"] for name, schema in schemas.items() if "default" in schema} | given


def _points(example: Example) -> bool:
    return example.arguments.get("name") == "$that"


def _wishes(chance: random.Random) -> Iterator[tuple[str, int]]:
    """Requests, each with the action that serves it."""
    for tool in TOOLS:
        own = [number for number, action in enumerate(ACTIONS) if action.tool == tool.name]
        for example in tool.examples if own else ():
            request, given = example.request, dict(example.arguments)
            if "name" in given and not _points(example):
                if app_id(given["name"], APPS) not in [app.id for app in APPS]:
                    request = request.replace(given["name"], name := chance.choice(APPS).name)
                    given["name"] = name
                given["name"] = app_id(given["name"], APPS)
            if str(given.get("percent"))[0] in "+-":
                given["percent"] = LOUDER if given["percent"][0] == "+" else QUIETER
            for number in own:
                filled = ACTIONS[number].filled(request, 50)
                pairs = ACTIONS[number].arguments.items()
                if filled is not None and all(given.get(key) in (value, filled[key]) for key, value in pairs):
                    yield request, number
                    break


def _episode(turns: Sequence[tuple[str, int]], chance: random.Random) -> Episode:
    """It starts from a PC on which the first wish changes something, and so would most wrong actions."""
    first = ACTIONS[turns[0][1]]
    apps = {app.id for app in APPS if chance.random() < 0.5} | {first.arguments.get("name", "files")}
    start = {
        "apps": sorted(apps - {first.arguments["name"]} if first.tool == "open_app" else apps),
        "volume": chance.randrange(23, 78, 6),
        "muted": not first.arguments.get("muted", chance.random() < 0.5),
        "playing": first.arguments.get("action") != "play",
        "timers": [777] * (first.tool == "cancel_timer"),
    }
    solution = tuple((turn, action) for turn, (_, action) in enumerate(turns) if action != STOP)
    return Episode(Task.model_validate({"turns": [request for request, _ in turns], "start": start}), solution)
