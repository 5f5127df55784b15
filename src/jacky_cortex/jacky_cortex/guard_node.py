"""The only publisher of `speech`. It keeps no state: each draft brings all that is needed to judge it."""

import threading

from jacky_msgs.msg import Draft, Speech, Verdict
from jacky_msgs.srv import CheckClaims

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.ros import conversions, qos
from jacky_cortex.guard.judge import Judge, Judgement, overall
from jacky_cortex.guard.situation import Situation
from jacky_cortex.ros.messages import plan_from_msg
from jacky_cortex.understanding.plan import Kind, Wish
from jacky_cortex.understanding.planner import Planner


class GuardNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("guard")
        self.ready = False
        self._judge: Judge | None = None
        self._loading = threading.Lock()
        # One thread keeps drafts in their order, and no sentence waits behind another node's long check.
        self._drafts, self._checks = WorkerThread("drafts"), WorkerThread("checks")
        self._verdicts = self.create_publisher(Verdict, "verdicts", qos.STREAM)
        self._speech = self.create_publisher(Speech, "speech", qos.STREAM)
        self._drafts.submit(self._loaded)
        self.create_subscription(Draft, "draft", self._on_draft, qos.STREAM)
        self.create_service(CheckClaims, "~/check", self._on_check, callback_group=self.concurrent)

    def close(self) -> None:
        for worker in (self._drafts, self._checks):
            worker.shutdown(wait=False, cancel_futures=True)

    def _loaded(self) -> Judge | None:
        """After a failure, each sentence tries again."""
        with self._loading:
            try:
                self._judge = self._judge or Judge(Planner())
                self.recover("encoder")
            except JackyError as error:
                self.fail("encoder", str(error))
            finally:
                self.ready = True
            return self._judge

    def _on_draft(self, draft: Draft) -> None:
        self._drafts.submit(self._answer, draft)

    def _answer(self, draft: Draft) -> None:
        held, reason = overall(self._judged(f"{draft.begun} {draft.text}".lstrip(), draft))
        place = {"turn_id": draft.turn_id, "workspace": draft.workspace, "seq": draft.seq, "last": draft.last}
        if draft.last or not held:
            text = "" if held else draft.text
            self._speech.publish(Speech(**place, cancelled=draft.cancelled, aloud=draft.aloud, text=text))
        self._verdicts.publish(Verdict(**place, text=draft.text, held=held, reason=reason))

    async def _on_check(self, request: CheckClaims.Request, response: CheckClaims.Response) -> CheckClaims.Response:
        judgements = await self.offload(self._checks, self._judged, request.reply, request)
        response.held, response.reason = overall(judgements)
        response.verdicts = [
            Verdict(seq=seq, last=seq == len(judgements) - 1, text=each.text, held=each.held, reason=each.reason)
            for seq, each in enumerate(judgements)
        ]
        return response

    def _judged(self, text: str, message: Draft | CheckClaims.Request) -> list[Judgement]:
        if not text.strip():
            return []
        try:
            if judge := self._loaded():
                return judge.reply(text, _situation(message))
            reason = "could not be judged: the encoder is not there"
        except Exception as error:  # noqa: BLE001 - whatever a message holds, the guard must outlive it
            reason = f"could not be judged: {type(error).__name__}"  # the error's text may quote the conversation
            self.get_logger().warning(f"A sentence {reason}")
        return [Judgement(text, True, reason)]


def _situation(message: Draft | CheckClaims.Request) -> Situation:
    plan = plan_from_msg(message.plan)
    if not plan and isinstance(message, Draft) and message.action_requested:
        plan = (Wish(words=message.request, kind=Kind.CHANGE),)
    return Situation(
        request=message.request,
        before=message.before,
        plan=plan,
        receipts=[conversions.receipt_from_msg(receipt) for receipt in message.receipts],
        earlier=[conversions.receipt_from_msg(receipt) for receipt in message.earlier],
        tools=[conversions.tool_from_msg(tool) for tool in message.tools],
        notes=message.notes,
    )


def main() -> None:
    run(GuardNode)


if __name__ == "__main__":
    main()
