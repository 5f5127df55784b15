"""The core in the cortex's place: it has that name, takes `ask` and `say`, and speaks only through the guard."""

from pathlib import Path
from typing import Any

import torch
from jacky_msgs.action import Ask
from jacky_msgs.srv import Say, SetWindow
from rclpy.action import ActionServer

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.settings import LANGUAGE, Setting
from jacky_core import network
from jacky_core.actions import ACTIONS, MAX_STEPS, STOP
from jacky_core.translators import Ear, worded
from jacky_cortex.backends.chat import ToolCall
from jacky_cortex.backends.model_choice import model_choice
from jacky_cortex.backends.opening import open_model
from jacky_cortex.phrases import phrases
from jacky_cortex.ros.messages import turn_to_msg
from jacky_cortex.ros.other_nodes import RosNodes
from jacky_cortex.settings import CORTEX, SEED
from jacky_cortex.turn.calling import Calling
from jacky_cortex.turn.telling import Telling
from jacky_cortex.turn.turn import Fault, Turn

RANDOM = "random"
WEIGHTS = Setting("weights", RANDOM, "The file of a trained core; random chooses each action by chance.")


class CoreNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("cortex", (*CORTEX, WEIGHTS))
        torch.set_num_threads(1)
        self._is_random = self.settings[WEIGHTS] == RANDOM
        file = Path(self.settings[WEIGHTS]).expanduser()
        self._core = network.Core(network.SIZES["small"]) if self._is_random else network.load(file)
        self._core.requires_grad_(False)
        self._state = self._core.at_rest()
        self._ear, self._mouth = Ear(), open_model(model_choice(self.settings))
        self._world = RosNodes(self, lambda _: None)
        self._worker = WorkerThread("turns")
        self._server: Any = ActionServer(self, Ask, "ask", self._ask, callback_group=self.concurrent)
        self.create_service(Say, "say", self._say, callback_group=self.concurrent)
        self.create_service(SetWindow, "~/set_window", self._set_window)
        torch.manual_seed(self.settings[SEED])

    async def _ask(self, goal: Any) -> Ask.Result:
        turn = await self.offload(self._worker, self._run, Turn(text=goal.request.text, aloud=not goal.request.silent))
        goal.succeed()
        return Ask.Result(turn=turn_to_msg(turn))

    async def _say(self, request: Say.Request, response: Say.Response) -> Say.Response:
        turn = await self.offload(self._worker, self._run, Turn(text=request.text, direct=False))
        response.said, response.error_code, response.error_msg = turn.said, int(turn.fault), turn.error
        return response

    def _set_window(self, request: SetWindow.Request, response: SetWindow.Response) -> SetWindow.Response:
        """The core has no window: it hears the earlier requests, and keeps of them what its state does."""
        self._state = self._core.at_rest()
        for turn in request.history:
            self._state = self._core.hear([self._ear(turn.request)], self._state)
        return response

    def _run(self, turn: Turn) -> Turn:
        turn.toolbox = self._world.tools(turn.workspace)
        telling = Telling(turn, self._world, phrases(self.settings[LANGUAGE]))
        try:
            if turn.direct:
                self._act(turn)
            words = worded(self._mouth, turn.text, turn.receipts, turn.control) if turn.direct else turn.text
            if not (words and telling.say(words)):
                telling.report()
        except JackyError as error:
            turn.refuse(Fault.NO_MODEL, str(error))
        turn.said = self._world.conclude(turn)
        return turn

    def _act(self, turn: Turn) -> None:
        calling, core = Calling(turn, self._world, self.settings[LANGUAGE]), self._core
        self._state = core.hear([self._ear(turn.text)], self._state)
        for _ in range(MAX_STEPS):
            logits = core.logits(self._state)
            if (chosen := (torch.rand_like(logits) if self._is_random else logits).argmax(dim=1)) == STOP:
                break
            action = ACTIONS[int(chosen)]
            volume = calling.read("get_status", "volume") if action.tool == "set_volume" else 0
            given = action.filled(turn.text, volume or 0)
            receipt = None if given is None else calling.perform(ToolCall(action.tool, given))
            self._state = core.observe(chosen, torch.tensor([bool(receipt and receipt.ok)]), self._state)
        turn.receipts = [receipt for receipt in turn.receipts if receipt.changes_world]


def main() -> None:
    run(CoreNode)


if __name__ == "__main__":
    main()
