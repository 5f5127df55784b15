"""What a turn shows of the owner's way of speaking: it pairs earlier words with what they were meant to do."""

from dataclasses import dataclass, replace

from jacky_common.tools import Outcome
from jacky_common.wordings import LEARN_TOOL, MAX_WORDS, Meant, Origin, Wording
from jacky_cortex.turn.turn import Turn
from jacky_cortex.understanding.choosing import SURE
from jacky_cortex.understanding.plan import Decider, Kind, Plan, Source, Topic, Wish

REPHRASING_SECONDS = 45
CORRECTING_SECONDS = 120
_SURE_CHAT = 0.9
"""A wish that follows "Good morning" each day is a habit, and no rephrasing."""
_OF_THE_CONTEXT = {Source.EARLIER, Source.REPLY}


@dataclass(frozen=True, kw_only=True)
class Said:
    """Words whose meaning the next turn may still settle."""

    turn_id: str
    words: str
    plan: Plan
    has_worked: bool
    time: float
    origin: Origin | None = None
    """Set once the owner has begun to settle it, as by a correction that still lacks a value."""


def noticed(before: Said | None, turn: Turn, plan: Plan, now: float) -> tuple[list[Wording], Said | None]:
    """The lessons, and what the next turn may settle. `plan` is as it was made, before levels and times were read."""
    wished = tuple(wish for wish in plan if Source.UNDO not in wish.sources.values())
    wished = tuple(wish for wish in wished if wish.tool) or wished  # a word of scorn may come first
    has_worked = _has_worked(wished, turn)
    own = Said(turn_id=turn.id, words=turn.request, plan=plan, has_worked=has_worked, time=now)
    is_phrase = len(turn.request) <= MAX_WORDS and len({wish.words for wish in plan}) == 1 and not turn.fault
    is_phrase &= not any(w.decided_by in (Decider.ANSWER, Decider.CORRECTION) or _leans(w) for w in plan)
    following = own if is_phrase and wished and wished[0].tool != LEARN_TOOL else None
    origin = _origin(before, plan, now) if before and plan and now - before.time < CORRECTING_SECONDS else None
    if not (before and origin):
        is_used = following and has_worked and plan[0].decided_by is Decider.LESSON
        return [_lesson(own, Origin.USED, wished, "")] if is_used else [], following
    if not wished:
        return [_lesson(before, origin, (), "")], replace(before, has_worked=False, time=now)
    if any(wish.asks for wish in wished):
        return [], replace(before, origin=origin, time=now)
    if has_worked and not any(map(_leans, wished)) and _calls(wished) != (before.has_worked and _calls(before.plan)):
        told = " ".join(receipt.summary for receipt in turn.receipts[-len(wished) :] if receipt.changes_world)
        is_request = wished[0].decided_by is not Decider.ANSWER and len(wished[0].words.split()) > 2
        means = " ".join(dict.fromkeys(wish.words for wish in wished)) if is_request or not told else told
        return [_lesson(before, origin, wished, means)], None
    is_declined = origin is Origin.ANSWERED and not any(wish.tool for wish in wished)
    return [_lesson(before, origin, (), "")] if is_declined else [], following


def _origin(before: Said, plan: Plan, now: float) -> Origin | None:
    """How this plan settles the earlier words, if it does."""
    earlier, last = before.plan[-1], plan[-1]
    if last.decided_by is Decider.ANSWER:
        return before.origin or (Origin.ANSWERED if earlier.asks and not earlier.lacks else None)
    if all(Source.UNDO in wish.sources.values() for wish in plan):
        return Origin.UNDONE if before.has_worked and not _was_sure(earlier) else None
    if last.decided_by is Decider.CORRECTION:
        is_slip = earlier.tool == last.tool and before.has_worked and Source.SAID in earlier.sources.values()
        return None if is_slip else Origin.CORRECTED
    is_soon = now - before.time < REPHRASING_SECONDS
    was_forbidden = earlier.tool and earlier.kind is Kind.CANNOT
    is_new = last.tool and last.decided_by is not Decider.LESSON
    was_chat = earlier.about is Topic.CHAT and earlier.confidence >= _SURE_CHAT
    return Origin.REPHRASED if is_soon and is_new and not (before.has_worked or was_forbidden or was_chat) else None


def _lesson(said: Said, origin: Origin, meant: Plan, means: str) -> Wording:
    is_guess = origin is Origin.REPHRASED or not meant or (said.has_worked and _was_sure(said.plan[-1]))
    return Wording(
        id=said.turn_id, words=said.words, calls=_calls(meant), means=means, origin=origin, is_guess=is_guess
    )


def _calls(plan: Plan) -> tuple[Meant, ...]:
    return tuple(Meant(wish.tool, wish.arguments) for wish in plan if wish.tool)


def _has_worked(plan: Plan, turn: Turn) -> bool:
    """A call that waits for a yes was understood too."""
    done = {receipt.tool for receipt in turn.receipts if receipt.outcome not in (Outcome.FAILED, Outcome.UNKNOWN)}
    return bool(plan) and all(wish.is_call and wish.tool in done for wish in plan)


def _was_sure(wish: Wish) -> bool:
    return wish.decided_by is Decider.ENCODER and wish.confidence >= SURE and wish.kind is Kind.CHANGE


def _leans(wish: Wish) -> bool:
    """What "close it" means is no matter of its wording."""
    return not _OF_THE_CONTEXT.isdisjoint(wish.sources.values())
