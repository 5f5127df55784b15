"""The wordings of `learning.py`: simulated owners correct Jacky for 14 days, and then say the same in new ways.

The turns run through the cortex's own conversation with the real planner, on the simulated PC. The language model
advises the planner, and writes no talk. The night is memory's. Its replay is the real one.
The rows are model-written, and have been seen. The code is fitted to `owners_fitted.json`, and not to `owners.json`.
"""

import hashlib
import json
import random
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

import understanding
from jacky_common.provider import checked
from jacky_common.settings import Settings
from jacky_common.wordings import Origin
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.backends.opening import open_model
from jacky_cortex.backends.protocol import PLANNING_TOKENS, LanguageModel
from jacky_cortex.conversation.conversations import Conversations
from jacky_cortex.settings import CORTEX
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.turn.turn import Turn
from jacky_cortex.understanding.context import Toolbox
from jacky_cortex.understanding.planner import Planner
from jacky_memory.heads.standing import Decision
from jacky_memory.store.records import Episode
from jacky_memory.wordings import night
from jacky_memory.wordings.phrasebook import Item, in_force
from jacky_sim.pc.computer import SimulatedPc, app_id
from jacky_sim.pc.desktop import APPS
from jacky_sim.replaying import proving
from jacky_sim.task import Task
from recall import Figure

from parts.learning import days

OWNERS = Path(__file__).parents[2] / "rows" / "owners.json"
DAYS, WORDINGS, A_DAY, CHAT_A_DAY = 14, 30, 8, 1
USED, TARGET = 4, 0.8
"""Of a wording's six utterances, so many are said in those days. The others are the fresh variants."""


class Advising(LanguageModel):
    """The real model for the planner's questions, each asked once."""

    small, context_tokens = True, 4096

    def __init__(self, model):
        self._model, self._answers = model, {}

    def for_planning(self, *, live, tokens=PLANNING_TOKENS):
        return Advising(self._model.for_planning(live=live, tokens=tokens))

    def _once(self, key, ask):
        if (key := hashlib.sha256(repr(key).encode()).digest()) not in self._answers:
            self._answers[key] = ask()
        return self._answers[key]

    def choose(self, prompt, options, control):
        return self._once((prompt, options), lambda: self._model.choose(prompt, options, control))

    def stream(self, prompt, control):
        asks = prompt.planning and prompt.schema
        yield self._once(prompt, lambda: "".join(self._model.stream(prompt, control))) if asks else "I see."


class Household:
    """A conversation's surroundings, and the night's examiner."""

    def __init__(self, model, planner):
        self.items, self.talk, self.now = {}, [], days.noon(0)
        self._planner, self._folder = planner, tempfile.TemporaryDirectory()
        self.settings = Settings("cortex", CORTEX, {})
        self._talking = Conversations(self.settings, lambda: model, lambda: planner, self, print, self._seconds)
        self._talking._recollection_of = lambda _: None
        self._pc = None
        self._reset("")

    def _seconds(self):
        return self.now.timestamp()

    def _reset(self, tool):
        self.now += timedelta(minutes=5)
        start = {"apps": [app.id for app in APPS] * (tool == "close_app"), "playing": True}
        self._pc = SimulatedPc(Task(turns=["-"], start=start), Path(tempfile.mkdtemp(dir=self._folder.name)))
        self._talking.held.replace_window("home", ())

    def say(self, text, *, keep=True):
        self.now += timedelta(seconds=10)
        turn = self._talking.run(Turn(text=text))
        for lesson in turn.lessons if keep else ():
            self.items[lesson.id] = Item(wording=lesson, time=self.now, origins=(lesson.id, turn.id))
        if keep:
            is_command = all(wish.kind == "change" for wish in turn.plan)
            self.talk.append(Episode(id=turn.id, text=text, time=self.now, aside=is_command))
        return turn

    def gets(self, tool, use, *, keep=False):
        self._reset(tool)
        return is_right(self.say(use["say"], keep=keep), tool, use["arguments"])

    def gets_with_a_yes(self, tool, use):
        self._reset(tool)
        turn = self.say(use["say"], keep=False)
        if any(wish.asks and not wish.lacks for wish in turn.plan):
            turn = self.say("Yes.", keep=False)
        return is_right(turn, tool, use["arguments"])

    def chat(self, text, *, keep=True):
        self._reset("")
        if (acted := self.say(text, keep=keep).acted) and keep:
            self.say("Undo that.")
        return acted

    def sleep(self):
        ruled = night.ruling([*self.items.values()], self.talk, self)
        self.items = {key: ruled.applied(item) for key, item in self.items.items()}
        return ruled.verdict

    def match(self, wordings, texts):
        return list(self._planner.matches(wordings, texts))

    def prove(self, before, after):
        return proving.prove(before, after, self.match, partial(proving.replayed, "/jacky_none"))

    def tools(self, _):
        return Toolbox(tuple(self._pc.tools()))

    def call(self, call):
        return checked(call, self._pc.tools(), self._pc.perform)

    def remind(self, *_):
        return Reminder(wordings=in_force(self.items.values()))

    def conclude(self, turn):
        return " ".join(turn.passed)

    def would_pass(self, *_):
        return False

    def offer(self, *_):
        """There is no guard, and nothing to wait for."""

    progress = await_sound = offer


def is_right(turn, tool, arguments):
    def meant(name, value):
        return app_id(value, APPS) if name == "name" else value

    calls = [wish for wish in turn.plan if wish.is_call]
    return [wish.tool for wish in calls] == [tool] and all(
        meant(name, calls[0].arguments.get(name, "")) == value for name, value in arguments.items()
    )


def live(house, owner, chance):
    """The wordings that the shipped planner misses, and each night's verdict."""
    missed = []
    for wording in owner["wordings"]:
        if len(missed) < WORDINGS and not house.gets(wording["tool"], wording["uses"][0]):
            missed.append(wording)
    order = [each for _ in range(DAYS * A_DAY // len(missed) + 1) for each in chance.sample(missed, len(missed))]
    verdicts = []
    for day in range(DAYS):
        house.now = days.noon(day)
        for at in range(day * A_DAY, (day + 1) * A_DAY):
            use = order[at]["uses"][at // len(missed) % USED]
            if not house.gets(order[at]["tool"], use, keep=True):
                asked = house.say(chance.choice(owner["corrections"]).format(use["plain"])).plan[-1]
                if asked.asks and not asked.lacks:
                    house.say("Yes." if asked.tool == order[at]["tool"] else "No.")
        for text in owner["chat"][2 * day * CHAT_A_DAY : 2 * (day + 1) * CHAT_A_DAY : 2]:
            house.chat(text)
        verdicts.append(house.sleep())
    return missed, verdicts


def is_promoted_shuffled(house, seed):
    """Each night from the first that could, with every lesson given another's calls. No replay stands in the way."""
    lessons = [replace(item, wording=replace(item.wording, is_general=False)) for item in house.items.values()]
    meanings = random.Random(seed).sample([item.wording.calls for item in lessons], len(lessons))
    lessons = [
        replace(item, wording=replace(item.wording, calls=calls, origin=Origin.CORRECTED, is_guess=False))
        for item, calls in zip(lessons, meanings, strict=True)
    ]
    unproved = type("Unproved", (), {"match": house.match, "prove": lambda *_: night.Proof()})
    nights = ([item for item in lessons if item.time < days.noon(day + 1)] for day in range(DAYS))
    return any(night.ruling(items, [], unproved).verdict.decision is Decision.PROMOTED for items in nights)


def changed_rows(house, rows):
    """For each group of `understanding.py`, the points by which its figure gets worse."""
    wordings, lost = in_force(house.items.values()), {}
    for row, found in zip(rows, house.match(wordings, [row["user"] for row in rows]), strict=True):
        tools = {call.tool for wording in found for call in wording.calls}
        harm = tools - set(row.get("served_by", ())) if found else set()
        is_lost = (
            bool(found) and (not tools or harm)
            if row["group"] != "none"
            else any(not tool.startswith(understanding.READS) for tool in harm)
        )
        lost.setdefault((row["file"], row["group"]), []).append(bool(is_lost))
    return max(100 * statistics.mean(marks) for marks in lost.values())


def figures(runs, file=OWNERS) -> Iterator[Figure]:
    planner = Planner()
    planner.reader._encode = cache_by_words(planner.reader._encode)
    model = Advising(open_model(model_choice(Settings("cortex", CORTEX, {}))))
    planning = cache(model.for_planning)
    model.for_planning = planning
    marks, asked, drops, houses, taken = [], [], [], [], []
    for number, owner in enumerate(json.loads(file.read_bytes())):
        houses.append(house := Household(model, planner))
        missed, verdicts = live(house, owner, random.Random(number))
        own = [house.gets(wording["tool"], use) for wording in missed for use in wording["uses"][USED:]]
        asked += [house.gets_with_a_yes(wording["tool"], use) for wording in missed for use in wording["uses"][USED:]]
        taken += [house.chat(text, keep=False) for text in owner["chat"][1::2]]
        marks += own
        drops.append(changed_rows(house, understanding.rows(everything=False)))
        print(f"owner {number + 1}: {len(missed)} wordings, {len(house.items)} lessons, {sum(own)}/{len(own)} right")
        print("  nights:", *(verdict.decision for verdict in verdicts), f"\n  {verdicts[-1].reason}", flush=True)
    yield Figure(f"right, of {len(marks)} fresh variants", share := statistics.mean(marks), ">= 0.8", share >= TARGET)
    yield Figure("the same, with a yes to any question", statistics.mean(asked))
    yield Figure("points that a figure of understanding.py loses", max(drops), "<= 1", max(drops) <= 1)
    yield Figure(f"of {len(taken)} new remarks, those that changed something", sum(taken))
    share = statistics.mean(is_promoted_shuffled(houses[seed % len(houses)], seed) for seed in range(runs))
    yield Figure(f"share of {runs} shuffled runs that promote wordings", share, "<= 0.02", share <= 0.02)


def cache_by_words(encode):
    """The same texts are read in every night and run."""
    remembered = cache(encode)
    return lambda words: remembered(tuple(words))
