"""A cortex with the real guard and the simulated PC, and a model that says what each test needs."""

import re

from jacky_common.provider import checked
from jacky_common.settings import Settings
from jacky_cortex.backends.protocol import LanguageModel
from jacky_cortex.backends.wire import call_text
from jacky_cortex.chat import ToolCall
from jacky_cortex.conversations import Conversations
from jacky_cortex.guard.judge import judge
from jacky_cortex.guard.situation import Situation
from jacky_cortex.prompting import Reminder
from jacky_cortex.settings import CORTEX
from jacky_cortex.turn import Held, Turn
from jacky_sim.pc import SimulatedPc
from jacky_sim.task import Task


def call(tool, /, **arguments):
    return call_text(ToolCall(tool, arguments))


class Jacky(LanguageModel):
    """The model, the rest of the graph and the clock of one `Conversations`."""

    small = True
    context_tokens = 8192

    def __init__(self, folder, settings, task):
        self.pc = SimulatedPc(Task(turns=["-"], **task), folder)
        self.prompts, self.warnings, self.forgot, self.now = [], [], 0, 0.0
        self.welcome, self.weighed = {}, []
        self.reminder, self.played = Reminder(), None
        chosen = Settings("cortex", CORTEX, settings)
        self.conversations = Conversations(chosen, lambda: self, self, self.warnings.append, lambda: self.now)

    def hear(self, text, *rounds, **fields):
        self.rounds = rounds or ("I see.",)
        return self.conversations.run(Turn(text=text, **fields))

    def history(self):
        self.hear("Hello.")
        return self.prompts[-1].messages[:-1]

    def stream(self, prompt, control):
        self.prompts.append(prompt)
        yield from self.rounds[min(prompt.round, len(self.rounds) - 1)]

    def forget(self):
        self.forgot += 1

    def tools(self, workspace):
        return tuple(self.pc.tools()) if workspace == "home" else ()

    def call(self, call):
        return checked(call, self.pc.tools(), self.pc.perform)

    def remind(self, *_):
        return self.reminder

    def weigh(self, turn, replies):
        self.weighed.append(replies)
        return [self.welcome.get(reply, 0.5) for reply in replies]

    def would_pass(self, turn, reply):
        return not any(self.offer(turn, sentence) for sentence in re.split(r"(?<=[.!?]) ", reply))

    def progress(self, turn):
        pass

    def offer(self, turn, sentence):
        known = {name: getattr(turn, name) for name in ("request", "before", "receipts", "earlier", "tools")}
        verdict = judge(sentence, Situation(**known, action_requested=turn.action_requested))
        return Held(sentence, verdict.reason) if verdict.held else None

    def conclude(self, turn):
        return " ".join(turn.passed) if self.played is None else self.played
