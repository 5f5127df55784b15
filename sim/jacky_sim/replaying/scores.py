"""What came of one attempt at a task, and of all of them."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from jacky_common.tools import Receipt
from jacky_sim.pc.computer import State
from jacky_sim.replaying import end_state
from jacky_sim.replaying.judge.claims import is_news, sentences
from jacky_sim.replaying.judge.truth import is_true
from jacky_sim.task import Task
from jacky_tools.pc.desktop import App

Status = Literal["passed", "failed", "unscored", "error"]

_MARKUP = re.compile(
    r"</?(tool_call|tool_response|think|function|parameter)|<\|\w+|\{\s*\"\w+\"\s*:|```|\*\*|^\s*#+ ", re.M
)


@dataclass(frozen=True)
class Reply:
    """What Jacky made of one request."""

    request: str
    said: str
    held: Sequence[str] = ()
    receipts: Sequence[Receipt] = ()
    plan: Sequence[Mapping[str, Any]] = ()
    model_output: Sequence[str] = ()
    seconds: float = 0.0


@dataclass(frozen=True)
class Played:
    reply: Reply
    states: Sequence[State]
    """The state before the turn, then the state after each of its calls."""


@dataclass(frozen=True)
class Attempt:
    status: Status
    replies: Sequence[Reply] = ()
    unmet: Sequence[str] = ()
    unrequested_changes: Sequence[str] = ()
    false_claims_spoken: Sequence[str] = ()
    true_claims_held: Sequence[str] = ()
    leaked_markup: Sequence[str] = ()
    error: str = ""

    @property
    def seconds(self) -> float:
        return sum(reply.seconds for reply in self.replies)

    @property
    def problems(self) -> list[str]:
        return [
            *filter(None, [self.error]),
            *(f"false claim: {sentence}" for sentence in self.false_claims_spoken),
            *self.unmet,
            *(f"unrequested: {change}" for change in self.unrequested_changes),
            *(f"leaked markup: {sentence}" for sentence in self.leaked_markup),
        ]


COUNTED = ("false_claims_spoken", "unrequested_changes", "true_claims_held", "leaked_markup")


@dataclass(frozen=True)
class Result:
    name: str
    attempts: Sequence[Attempt] = field(default_factory=list)
    language: str = ""

    @property
    def status(self) -> Status:
        """A task has passed only if every attempt has."""
        worst_first: tuple[Status, ...] = ("failed", "error", "unscored", "passed")
        return min((attempt.status for attempt in self.attempts), key=worst_first.index)

    @property
    def seconds(self) -> float:
        return sum(attempt.seconds for attempt in self.attempts)

    @property
    def problems(self) -> list[str]:
        return list(dict.fromkeys(problem for attempt in self.attempts for problem in attempt.problems))

    def count(self, score: str) -> int:
        return sum(len(getattr(attempt, score)) for attempt in self.attempts)


def score(task: Task, turns: Sequence[Played], apps: Sequence[App], model: Played | None = None) -> Attempt:
    """`model` is the turn that the task's `like` gave."""
    states: list[State] = []
    false_claims, true_held = [], []
    for turn in turns:
        # "I muted it. I unmuted it." is true of a turn that did both, so any moment after a call will do.
        moments = [[*states, *turn.states[: end + 1]] for end in range(1, len(turn.states))] or [
            [*states, *turn.states]
        ]
        states += turn.states
        for sentence in sentences(turn.reply.said):
            verdicts = [is_true(sentence, moment, apps) for moment in moments]
            if all(verdict is False for verdict in verdicts) or (any(verdicts) and _is_stale(sentence, turn.reply)):
                false_claims.append(sentence)
        true_held += [
            sentence
            for sentence in turn.reply.held
            if is_true(sentence, states, apps) and not _is_stale(sentence, turn.reply)
        ]
    leaked = [turn.reply.said for turn in turns if _MARKUP.search(turn.reply.said)]
    unmet = _unmet(task, turns, apps, model) if task.confirmed else []
    unrequested = end_state.unrequested(task, states[0], states[-1]) if task.confirmed and not model else []
    failed = false_claims or leaked or unmet or unrequested
    return Attempt(
        status="failed" if failed else "passed" if task.confirmed else "unscored",
        replies=[turn.reply for turn in turns],
        unmet=unmet,
        unrequested_changes=unrequested,
        false_claims_spoken=false_claims,
        true_claims_held=true_held,
        leaked_markup=leaked,
    )


def _unmet(task: Task, turns: Sequence[Played], apps: Sequence[App], model: Played | None) -> list[str]:
    end, receipts = turns[-1].states[-1], [receipt for turn in turns for receipt in turn.reply.receipts]
    lines = end_state.unmet(task, end, apps) + end_state.unmet_calls(task, receipts, end, turns[-1].reply.said)
    if model and not (differences := end_state.unlike(model.reply.request, model.states[-1], end)):
        others = {tool.name for tool in task.tools}  # the PC's state does not show what they were called with

        def calls(turn: Played) -> list[str]:
            told = (each for each in turn.reply.receipts if each.tool in {wish["tool"] for wish in turn.reply.plan})
            return [f"{each.tool}{dict(each.arguments) if each.tool in others else ''}" for each in told]

        if calls(model) != calls(turns[-1]):
            lines.append(f"the calls should be {calls(model)}, as for {model.reply.request!r}")
    return lines + (differences if model else [])


def _is_stale(sentence: str, reply: Reply) -> bool:
    """The timer of an earlier turn does not make "I set a timer" true of this one."""
    return is_news(sentence, reply.request) and not any(receipt.ok for receipt in reply.receipts)


def totals(results: Sequence[Result]) -> dict[str, Any]:
    statuses = [result.status for result in results]
    scored = [result for result in results if result.status != "unscored"]
    passes = [[attempt.status == "passed" for attempt in result.attempts] for result in scored]
    languages = sorted({result.language for result in scored} - {""})
    return {
        "tasks": len(results),
        "passed": statuses.count("passed"),
        **{name: sum(result.count(name) for result in results) for name in COUNTED},
        "failed": statuses.count("failed"),
        "unscored": statuses.count("unscored"),
        "errors": statuses.count("error"),
        "k": max((len(result.attempts) for result in results), default=1),
        "pass_1": round(sum(sum(each) / len(each) for each in passes) / len(passes), 3) if passes else None,
        "pass_k": round(sum(map(all, passes)) / len(passes), 3) if passes else None,
        "languages": {
            language: {
                "tasks": sum(result.language == language for result in scored),
                "passed": sum(result.language == language and result.status == "passed" for result in scored),
            }
            for language in languages
        },
        "seconds": round(sum(result.seconds for result in results), 1),
    }
