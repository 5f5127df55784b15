"""Which tool some words wish for: the encoder's word where it is sure, and otherwise with the language model's."""

from collections.abc import Mapping
from dataclasses import dataclass

from jacky_cortex.understanding.advisers import Adviser
from jacky_cortex.understanding.plan import Decider
from jacky_cortex.understanding.ranking import CANNOT, TALK
from jacky_cortex.understanding.usage import Usage

SURE = 0.85
"""The encoder's chance from which no model is asked."""
_UNLIKELY = {True: 0.06, False: 0.03}
"""A small model is not asked either if no tool has this much, and a large one if all but the likelier of talk and
"cannot" have less."""
_TORN = 0.3
"""It is asked all the same if talk and "cannot" each have this much."""
_LONG = 12
"""Words. Or before more than these are refused: wishes are short, and a refusal is a rude answer to a story."""
_SHORTLIST = 4
_LEAST = 0.02
_ENCODER_WEIGHT = 0.7
_DOUBT = 0.03
"""Added to each of a small model's chances, so that it cannot overrule an encoder that is all but sure."""
_CAUTION, _READING = 1.5, 3.0
"""A small model takes too much talk for a change, and too many questions about live state for talk."""


@dataclass(frozen=True)
class Choice:
    name: str
    chance: float
    decided_by: Decider = Decider.ENCODER


def choose(words: str, odds: Mapping[str, float], tools: Mapping[str, Usage], adviser: Adviser) -> Choice:
    """`odds` are the encoder's, for the `tools` and for the kinds that name none."""
    taught = [name for name, usage in tools.items() if usage.taught]
    best = max(odds, key=odds.__getitem__)
    own = Choice(best, odds[best])
    served = max((odds[name] for name in tools), default=0) if adviser.small else 1 - max(odds[TALK], odds[CANNOT])
    is_torn = min(odds[TALK], odds[CANNOT]) > _TORN or (best == CANNOT and len(words.split()) > _LONG)
    is_sure = best in taught and own.chance >= SURE
    if is_sure or (served < _UNLIKELY[adviser.small] and not is_torn) or best not in (TALK, CANNOT, *tools):
        return own
    ranked = sorted(tools, key=lambda name: -odds[name])
    if not adviser.small:
        if not (advice := adviser.choose(words, [TALK, CANNOT, *ranked])):
            return own
        best = max(advice, key=advice.__getitem__)
        is_startling = best in taught and odds[best] < _LEAST  # then Jacky asks before it changes anything
        return Choice(best, advice[best] / (2 if is_startling else 1), Decider.MODEL)
    options = [TALK, CANNOT, *(name for name in ranked[:_SHORTLIST] if odds[name] >= _LEAST)]
    if not (advice := adviser.choose(words, options)):
        return own
    joint = {name: odds[name] ** _ENCODER_WEIGHT * (advice.get(name, 0) + _DOUBT) for name in options}
    joint[TALK] *= _CAUTION
    joint |= {name: joint[name] * _READING for name in options[2:] if not tools[name].tool.changes_world}
    best = max(joint, key=joint.__getitem__)
    return Choice(best, joint[best] / sum(joint.values()), Decider.MODEL)
