"""Whether the planner takes on the owner's wordings: by the trust rule, and then by a replay."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import zip_longest
from typing import Protocol

import numpy as np

from jacky_common.errors import JackyError
from jacky_common.wordings import Meant, Origin, Wording
from jacky_memory.heads import trust
from jacky_memory.heads.standing import Decision
from jacky_memory.heads.trust import MIN_HELD_OUT, MIN_HELD_OUT_DAYS, MIN_TRAINED_ON
from jacky_memory.language.keywords import key_set
from jacky_memory.store.records import Episode
from jacky_memory.wordings.phrasebook import Item, Verdict, in_force

MAX_TALK = 300
"""Of the owner's other turns on the held-out days, the newest so many must stay talk."""
_AT_ONCE = timedelta(seconds=45)
_ALIKE = 0.5  # the share of keywords


@dataclass(frozen=True)
class Proof:
    """See `jacky_msgs/srv/Prove`."""

    replayed: int = 0
    broke: Sequence[str] = ()
    culprits: Sequence[str] = ()
    fixed: Sequence[str] = ()


class Examiner(Protocol):
    """Both may wait long, and raise `JackyError`."""

    def match(self, wordings: Sequence[Wording], texts: Sequence[str], /) -> Sequence[Sequence[Wording]]: ...

    def prove(self, before: Sequence[Wording], after: Sequence[Wording], /) -> Proof: ...


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    general: Collection[Wording] | None = None
    """Those that hold from now on for words like theirs. None: the same as before."""
    set_aside: Mapping[str, str] = field(default_factory=dict)
    """By id, the task that each broke."""

    def applied(self, item: Item) -> Item:
        wording = item.wording
        is_general = wording.is_general if self.general is None else _general(wording) in self.general
        broke = self.set_aside.get(wording.id, item.broke)
        return replace(item, wording=replace(wording, is_general=is_general), broke=broke)


def ruling(items: Sequence[Item], turns: Sequence[Episode], examiner: Examiner) -> Ruling:
    """`turns` are the owner's newest."""
    try:
        tried = _tried(items, turns, examiner)
        if not any(item.is_in_force for item in items) and not tried.general:
            return tried
        proof = examiner.prove(in_force(items), in_force(map(tried.applied, items)))
    except JackyError as error:
        return Ruling(Verdict(decision=Decision.FAILED, reason=str(error)))
    if proof.broke and tried.general:
        reason = f"They would break the task {', '.join(proof.broke[:3])}. Those to blame are set aside."
        verdict = replace(tried.verdict, decision=Decision.DISCARDED, reason=reason)
        return Ruling(verdict, set_aside=dict.fromkeys(proof.culprits, proof.broke[0]))
    return replace(tried, verdict=replace(tried.verdict, fixed=tuple(proof.fixed)))


def _tried(items: Sequence[Item], turns: Sequence[Episode], examiner: Examiner) -> Ruling:
    """What is learned from the earlier days is scored on the newest. If that earns trust, all days are learned."""
    tests = [item for item in _counting(items) if item.wording.origin is not Origin.TAUGHT]
    days = np.array([item.time.toordinal() for item in tests], np.int64)
    held = trust.held_out_days(trust.Lessons(days.astype(np.float32), days.astype(np.float32), days))
    held_out = [item for item in tests if item.time.toordinal() in held]
    earlier = _candidate([item for item in items if item.time.toordinal() not in held])
    if len(held) < MIN_HELD_OUT_DAYS or len(held_out) < MIN_HELD_OUT or len(earlier) < MIN_TRAINED_ON:
        reason = (
            f"Corrections count once there are {MIN_HELD_OUT + MIN_TRAINED_ON}, on {MIN_HELD_OUT_DAYS + 1} days or "
            f"more. There are {len(tests)}, on {len(set(days.tolist()))}."
        )
        return Ruling(Verdict(reason=reason))
    corrected = {origin for item in items for origin in item.origins}
    talk = [each for each in _talk(turns) if each[0].time.toordinal() in held and each[0].id not in corrected][
        -MAX_TALK:
    ]
    found = examiner.match(earlier, [*(item.wording.words for item in held_out), *(turn.text for turn, _ in talk)])
    # The shipped planner missed each lesson, which counts 1, and was right in the talk. A wrong call counts 2.
    rows = [(_error(item.wording, match), 1, item.time) for item, match in zip(held_out, found, strict=False)]
    for (turn, then), match in zip(talk, found[len(held_out) :], strict=True):
        if _calls(match) and not any(_is_asked_for(wording, then) for wording in match):
            rows.append((2, 0, turn.time))
    own, shipped = (np.array([row[at] for row in rows], np.float32) for at in (0, 1))
    earned = trust.trust(own, shipped, np.array([row[2].toordinal() for row in rows], np.int64))
    score = f"{int((own == 0).sum())} of your {len(held_out)} newest wordings right, and {int((own == 2).sum())} wrong"
    reason = f"What it learned from the days before got {score}."
    if not earned:
        verdict = Verdict(decision=Decision.DISCARDED, reason=f"{reason} That is too little to rely on.")
        return Ruling(verdict, () if own.sum() > shipped.sum() else None)
    candidate = _candidate(items)
    is_new = candidate != [item.wording for item in items if item.wording.is_general]
    return Ruling(
        Verdict(decision=Decision.PROMOTED if is_new else Decision.KEPT, reason=reason, trust=earned), candidate
    )


def _talk(turns: Sequence[Episode]) -> Iterator[tuple[Episode, str]]:
    """With the words that followed at once. Nothing that a command did: that may have been a wish that was missed."""
    for turn, following in zip_longest(turns, turns[1:]):
        is_soon = following and following.time - turn.time < _AT_ONCE
        if not (turn.aside or (is_soon and following.aside)):
            yield turn, following.text if is_soon else ""


def _is_asked_for(wording: Wording, text: str) -> bool:
    """The owner went on to say it plainly, even if Jacky missed that too."""
    means = key_set(wording.means)
    return len(means & key_set(text)) >= _ALIKE * len(means) > 0


def _candidate(items: Sequence[Item]) -> list[Wording]:
    """A use that was let stand only tests, or the planner would learn from itself."""
    return [_general(i.wording) for i in _counting(items) if i.wording.origin is not Origin.USED and not i.broke]


def _counting(items: Sequence[Item]) -> list[Item]:
    """A guess counts once a lesson of another day says the same."""

    def confirms(other: Item, guess: Item) -> bool:
        if other.time.date() == guess.time.date() or _shape(other.wording.calls) != _shape(guess.wording.calls):
            return False
        one, two = key_set(other.wording.words), key_set(guess.wording.words)
        return len(one & two) >= _ALIKE * min(len(one), len(two)) > 0

    def counts(item: Item) -> bool:
        wording = item.wording
        return wording.origin is Origin.USED or not wording.is_guess or any(confirms(other, item) for other in items)

    return list(filter(counts, items))


def _general(wording: Wording) -> Wording:
    return replace(wording, is_general=True)


def _calls(match: Sequence[Wording]) -> list[Meant]:
    return [call for wording in match for call in wording.calls]


def _shape(calls: Sequence[Meant]) -> list[tuple[str, list[str]]]:
    """Without numbers, which may be said anew each time."""
    named = ([str(v).lower() for v in call.arguments.values() if type(v) not in (int, float)] for call in calls)
    return [(call.tool, sorted(filter(None, values))) for call, values in zip(calls, named, strict=True)]


def _error(lesson: Wording, match: Sequence[Wording]) -> int:
    def amounts(calls: Sequence[Meant]) -> list[float]:
        return sorted(value for call in calls for value in call.arguments.values() if type(value) in (int, float))

    if not match:
        return 1
    calls = _calls(match)
    return 0 if (_shape(calls), amounts(calls)) == (_shape(lesson.calls), amounts(lesson.calls)) else 2
