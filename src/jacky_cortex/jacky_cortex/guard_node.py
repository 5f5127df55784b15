"""The only publisher of `speech`. It keeps no state: each draft brings all that is needed to judge it."""

from jacky_msgs.msg import Draft, Speech, Verdict, Wish
from jacky_msgs.srv import CheckClaims

from jacky_common import conversions, qos
from jacky_common.node import JackyNode, run
from jacky_cortex.guard.judge import Judgement, judge_reply, overall
from jacky_cortex.guard.language.lexicon import languages
from jacky_cortex.guard.situation import Situation


class GuardNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("guard")
        for language in languages().values():
            language.prepare()
        self._verdicts = self.create_publisher(Verdict, "verdicts", qos.STREAM)
        self._speech = self.create_publisher(Speech, "speech", qos.STREAM)
        self.create_subscription(Draft, "draft", self._on_draft, qos.STREAM)
        self.create_service(CheckClaims, "~/check", self._on_check)

    def _on_draft(self, draft: Draft) -> None:
        held, reason = overall(self._judged(draft.text, draft))
        place = {"turn_id": draft.turn_id, "workspace": draft.workspace, "seq": draft.seq, "last": draft.last}
        if draft.last or not held:
            text = "" if held else draft.text
            self._speech.publish(Speech(**place, cancelled=draft.cancelled, aloud=draft.aloud, text=text))
        self._verdicts.publish(Verdict(**place, text=draft.text, held=held, reason=reason))

    def _on_check(self, request: CheckClaims.Request, response: CheckClaims.Response) -> CheckClaims.Response:
        judgements = self._judged(request.reply, request)
        response.held, response.reason = overall(judgements)
        response.verdicts = [
            Verdict(seq=seq, last=seq == len(judgements) - 1, text=each.text, held=each.held, reason=each.reason)
            for seq, each in enumerate(judgements)
        ]
        return response

    def _judged(self, text: str, message: Draft | CheckClaims.Request) -> list[Judgement]:
        try:
            return judge_reply(text, _situation(message))
        except Exception as error:  # noqa: BLE001 - whatever a message holds, the guard must outlive it
            reason = f"could not be judged: {type(error).__name__}"  # the error's text may quote the conversation
            self.get_logger().warning(f"A sentence {reason}")
            return [Judgement(text, bool(text.strip()), reason)]


def _situation(message: Draft | CheckClaims.Request) -> Situation:
    plan = message.plan if isinstance(message, Draft) else ()
    return Situation(
        state_requested=any(wish.kind == Wish.READ for wish in plan),
        refusals=[wish.says for wish in plan if wish.kind == Wish.CANNOT],
        request=message.request,
        before=message.before,
        action_requested=isinstance(message, Draft) and message.action_requested,
        receipts=[conversions.receipt_from_msg(receipt) for receipt in message.receipts],
        earlier=[conversions.receipt_from_msg(receipt) for receipt in message.earlier],
        tools=[conversions.tool_from_msg(tool) for tool in message.tools],
    )


def main() -> None:
    run(GuardNode)


if __name__ == "__main__":
    main()
