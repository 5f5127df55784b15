"""The cortex tries the night's wordings, and the recorder replays tasks with them."""

from collections.abc import Sequence
from typing import Any

from jacky_msgs.srv import MatchWordings, Prove
from rclpy.node import Node

from jacky_common import wordings
from jacky_common.errors import JackyError
from jacky_common.ros import calls
from jacky_common.wordings import Wording
from jacky_memory.wordings.night import Proof

ANSWER_SECONDS = 3600.0


class GraphExaminer:
    def __init__(self, node: Node) -> None:
        self._node = node
        self._match: Any = node.create_client(MatchWordings, "cortex/match_wordings")
        self._prove: Any = node.create_client(Prove, "recorder/prove")

    def match(self, given: Sequence[Wording], texts: Sequence[str], /) -> list[tuple[Wording, ...]]:
        request = MatchWordings.Request(wordings=wordings.dumps(given), texts=list(texts))
        return list(map(wordings.loads, self._answer(self._match, request).matches))

    def prove(self, before: Sequence[Wording], after: Sequence[Wording], /) -> Proof:
        request = Prove.Request(before=wordings.dumps(before), after=wordings.dumps(after))
        answer = self._answer(self._prove, request)
        return Proof(answer.replayed, answer.broke, answer.culprits, answer.fixed)

    def _answer(self, client: Any, request: Any) -> Any:
        try:
            return calls.answer(client, request, ANSWER_SECONDS, self._node)
        except JackyError as error:
            raise JackyError(f"Your wordings could not be tried. {error}") from None
