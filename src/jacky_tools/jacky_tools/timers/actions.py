"""What each tool for timers does."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from jacky_common.tools import Outcome, Receipt
from jacky_tools.pc import status
from jacky_tools.pc.acting import Acting
from jacky_tools.pc.catalog import MAX_TIMER_SECONDS
from jacky_tools.pc.computer import NotDone
from jacky_tools.pc.meaning import timer_label
from jacky_tools.timers.store import Timer

_BACK = {"longer": "shorter", "shorter": "longer", "pause": "resume", "resume": "pause"}


def _cancellable(receipt: Receipt, timer: Timer) -> Receipt:
    """By its length: once it has rung, a label could fit another timer, but any older one as long has rung too."""
    return receipt.undone_by("cancel_timer", label=f"{timer.seconds} seconds", which="one")


class TimerActions(Acting):
    def set_timer(self, seconds: float, label: str) -> Receipt:
        due = self.pc.clock.now().timestamp() + seconds
        timer = Timer(seconds=int(seconds), due=due, label=timer_label(label), language=self.call.language)
        others = self.pc.timers.pending.count(timer)
        self._change(lambda: self.pc.timers.add(timer), lambda: self.pc.timers.pending.count(timer) > others)
        phrase = "named_timer_set" if timer.label else "timer_set"
        length = self.phrases.duration(timer.seconds)
        return _cancellable(self._done(phrase, seconds=timer.seconds, label=timer.label, length=length), timer)

    def cancel_timer(self, label: str, which: str) -> Receipt:
        timers = self.meant.timers(label, which)
        left = Counter(self.pc.timers.pending) - Counter(timers)
        self._change(lambda: self.pc.timers.remove(timers), lambda: Counter(self.pc.timers.pending) <= left)
        if len(timers) > 1:
            receipt = self._done("timers_cancelled", count=len(timers))
        else:
            phrase = "named_timer_cancelled" if timers[0].label else "timer_cancelled"
            receipt = self._done(phrase, label=timers[0].label, seconds=timers[0].seconds)
            if which in ("one", "first"):  # by its own label, the guard can tell that this timer is no longer set
                receipt = replace(receipt, arguments={"label": timers[0].label, "which": which})
        return receipt.undone_by(
            "restore_timers",
            timers=[
                timer.model_dump(exclude={"language"}, exclude_defaults=True) | {"label": timer.label}
                for timer in timers
            ],
        )

    def change_timer(self, action: str, seconds: int, label: str, which: str) -> Receipt:
        old, now = self.meant.timers(label, which, paused=action == "resume")[0], self.pc.clock.now().timestamp()
        more = int(seconds) * {"longer": 1, "shorter": -1}.get(action, 0)
        if action in ("longer", "shorter") and not more:
            raise NotDone("no_length")
        if not 0 < (left := old.left(now) + more) <= MAX_TIMER_SECONDS or old.seconds + more <= 0:
            raise NotDone("less_left" if more < 0 else "too_long", left=self.phrases.duration(old.left(now)))
        is_paused = action == "pause" or (bool(old.paused) and action != "resume")
        due = now + left if old.paused else old.due + more
        new = old.model_copy(update={"seconds": old.seconds + more, "due": due, "paused": left * is_paused})
        self._change(lambda: self.pc.timers.exchange(old, new), lambda: new in self.pc.timers.pending)
        name = self.phrases.say("named_timer" if old.label else "the_timer", label=old.label)
        words = {"name": name, "length": self.phrases.duration(abs(more)), "rest": self.phrases.duration(left)}
        receipt = self.call.receipt(
            Outcome.SUCCEEDED, self.phrases.say(f"timer_{action}", **words), label=old.label, left=left
        )
        label = old.label or f"{new.seconds} seconds"
        return receipt.undone_by("change_timer", action=_BACK[action], seconds=abs(more), label=label, which="one")

    def restore_timers(self, timers: Sequence[Mapping[str, Any]]) -> Receipt:
        """Each rings when it would have, had it never been cancelled."""
        now = self.pc.clock.now().timestamp()
        if not (
            running := [
                Timer(**each, language=self.call.language) for each in timers if each["due"] > now or each.get("paused")
            ]
        ):
            raise NotDone("run_out")
        others = Counter(self.pc.timers.pending)
        self._change(
            lambda: self.pc.timers.add(*running), lambda: Counter(self.pc.timers.pending) - others == Counter(running)
        )
        left = status.time_left(running, now)
        words = (status.timer_in_words(timer, self.phrases) for timer in left)
        summary = self.phrases.say("timers_restored", items=self.phrases.listing(words))
        if len(running) < len(timers):
            summary = self.phrases.say("others_run_out", restored=summary)
        receipt = self.call.receipt(Outcome.SUCCEEDED, summary, timers=left)
        return _cancellable(receipt, running[0]) if len(running) == 1 else receipt
