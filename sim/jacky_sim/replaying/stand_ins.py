"""What a replay's cortex finds in place of the providers, of memory and, if that is off, of the guard."""

from collections.abc import Sequence
from pathlib import Path

from jacky_msgs.msg import Draft, Verdict
from jacky_msgs.srv import Remind

from jacky_common import wordings
from jacky_common.errors import JackyError
from jacky_common.files.user_files import read_text
from jacky_common.node import JackyNode
from jacky_common.provider import offer_tools
from jacky_common.ros import qos
from jacky_common.tools import Call, Receipt
from jacky_memory.wordings import phrasebook
from jacky_sim.pc.computer import SimulatedPc, State
from jacky_sim.settings import GUARD, WORDINGS
from jacky_tools.pc.catalog import TOOLS


class StandIns:
    def __init__(self, node: JackyNode) -> None:
        self.pc: SimulatedPc | None = None
        self.facts = ""
        self.tools_seen = False
        self._states: list[State] = []
        self._memories: Sequence[str] = ()
        self._wordings = _wordings(node.settings[WORDINGS])
        self._is_guard = node.settings[GUARD] == "off"
        offer_tools(
            node,
            lambda: self.pc.tools() if self.pc else TOOLS,
            self._perform,
            withheld=lambda: self.pc.withheld() if self.pc else (),
        )
        node.create_service(Remind, "memory/remind", self._on_remind)
        self._verdicts = node.create_publisher(Verdict, "verdicts", qos.STREAM)
        node.create_subscription(Draft, "draft", self._on_draft, qos.STREAM)

    def begin_turn(self, memories: Sequence[str]) -> list[State]:
        """The PC's state now. The list gains that after each of the turn's calls."""
        assert self.pc
        self._memories, self._states = memories, [self.pc.state()]
        return self._states

    def _perform(self, call: Call) -> Receipt:
        assert self.pc
        receipt = self.pc.perform(call)
        self._states.append(self.pc.state())
        return receipt

    def _on_remind(self, request: Remind.Request, response: Remind.Response) -> Remind.Response:
        response.wordings = self._wordings
        response.enabled = bool(self.facts or self._memories)
        response.facts, response.memories = self.facts, list(self._memories) if request.request else []
        return response

    def _on_draft(self, draft: Draft) -> None:
        self.tools_seen |= bool(draft.tools)
        if self._is_guard:  # a verdict and no speech, so nothing unguarded can ever be heard
            same = {field: getattr(draft, field) for field in ("turn_id", "workspace", "seq", "last", "text")}
            self._verdicts.publish(Verdict(**same, held=False, reason="the guard is off"))


def _wordings(option: str) -> str:
    if option in ("", "off"):
        return wordings.dumps(() if option else phrasebook.stored())
    try:
        return wordings.dumps(wordings.loads(read_text(Path(option).expanduser(), megabytes=8)))
    except ValueError:
        raise JackyError(f"{option} is no JSON list of wordings.") from None
