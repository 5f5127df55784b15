"""A cortex with the real encoder, the real guard and the simulated PC, and a model that says what each test needs."""

import json
import re
from functools import cache

from jacky_common.provider import checked
from jacky_common.settings import Settings
from jacky_cortex.backends.chat import ToolCall
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.reply import ReplyParser
from jacky_cortex.backends.wire import call_text
from jacky_cortex.conversation.conversations import Conversations
from jacky_cortex.guard.judge import Judge, overall
from jacky_cortex.guard.situation import Situation
from jacky_cortex.phrases import phrases
from jacky_cortex.settings import CORTEX
from jacky_cortex.turn.prompting import Reminder
from jacky_cortex.turn.turn import Held, Turn
from jacky_cortex.understanding.context import Toolbox
from jacky_cortex.understanding.planner import Planner
from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task

MODELS = ("script", "small", "large")
planner = cache(Planner)
judge = cache(lambda: Judge(planner()))


def call(tool, /, **arguments):
    return call_text(ToolCall(tool, arguments))


class Jacky(LanguageModel):
    """The model, the rest of the graph and the clock of one `Conversations`.

    As a "script" it writes the rounds that it is given. As a "small" or "large" model it also answers the planner, and
    insists on the calls in those rounds whenever it is asked.
    """

    context_tokens = 8192

    def __init__(self, folder, settings, task, model="script"):
        self.pc = SimulatedPc(Task(turns=["-"], **task), folder)
        self.model, self.small = model, model != "large"
        self.prompts, self.asked, self.warnings, self.forgot, self.now = [], [], [], 0, 0.0
        self.welcome, self.weighed, self.spoken = {}, [], []
        self.reminder, self.played = Reminder(), None
        self.settings = chosen = Settings("cortex", CORTEX, settings)
        self.conversations = Conversations(chosen, lambda: self, planner, self, self.warnings.append, lambda: self.now)

    def hear(self, text, *rounds, **fields):
        self.rounds = rounds or ("I see.",)
        return self.conversations.run(Turn(text=text, **fields))

    def history(self):
        self.hear("Hello.")
        return self.prompts[-1].messages[2 * len(phrases("en").opening) : -1]

    def script(self, prompt):
        return "".join(each for each in self.rounds if isinstance(each, str)) if self.model == "script" else None

    def choose(self, prompt, options, control):
        self.asked.append(prompt)
        return {call.name: 1 for call in self._calls() if call.name in options}

    def stream(self, prompt, control):
        if prompt.planning:
            self.asked.append(prompt)
            yield json.dumps(next((call.arguments for call in self._calls()), {}))
        else:
            self.prompts.append(prompt)
            yield from self.rounds[min(prompt.round, len(self.rounds) - 1)]

    def _calls(self):
        parser = ReplyParser()
        parser.feed("".join(self.rounds))
        return parser.calls

    def forget(self):
        self.forgot += 1

    def tools(self, workspace):
        withheld = {each.tool.name: each.reasons for each in self.pc.withheld()}
        known = (*self.pc.tools(), *(each.tool for each in self.pc.withheld()))
        return Toolbox(known, withheld if workspace == "home" else {tool.name: {} for tool in known})

    def call(self, call):
        return checked(call, self.pc.tools(), self.pc.perform)

    def remind(self, *_):
        return self.reminder

    def weigh(self, turn, replies):
        self.weighed.append(replies)
        return [self.welcome.get(reply, 0.5) for reply in replies]

    def would_pass(self, turn, reply):
        spoken = list(self.spoken)
        passes = not any(self.offer(turn, sentence) for sentence in re.split(r"(?<=[.!?]) ", reply))
        self.spoken = spoken
        return passes

    def progress(self, turn):
        pass

    def offer(self, turn, sentence):
        fields = {name: getattr(turn, name) for name in ("request", "before", "plan", "receipts", "earlier", "notes")}
        whole = f"{turn.begun} {sentence}".lstrip()
        held, reason = overall(judge().reply(whole, Situation(**fields, tools=turn.toolbox.offered)))
        self.spoken += [sentence] * (not held)
        return Held(sentence, reason) if held else None

    def await_sound(self, turn):
        pass

    def conclude(self, turn):
        return " ".join(turn.passed) if self.played is None else self.played
