"""Whether some words wish for a tool that has too few examples to be learned, as a small model is asked."""

import math
from collections.abc import Mapping
from dataclasses import replace

from jacky_cortex.understanding.advisers import Adviser
from jacky_cortex.understanding.choosing import SURE, Choice
from jacky_cortex.understanding.plan import Decider
from jacky_cortex.understanding.ranking import CANNOT, TALK, Ranking
from jacky_cortex.understanding.usage import Usage

_LEAST_FIT = 2.4
_REMARK, _TALK_WEIGHT, _USUAL_TALK = 0.6, 0.3, 0.55
"""A remark's score, with so much of the sorting's chance of talk. In comparing, the model finds a tool for any."""
_SHORTLIST = 4
_RIVAL = 0.25
"""From this chance a learned tool is compared too."""
_NONE_FITS = 0.7
_CLEAR = 0.9
_PRIOR_WEIGHT, _DOUBT, _LEAST = 0.35, 0.02, 0.001


def choose_new(
    words: str, ranking: Ranking, tools: Mapping[str, Usage], adviser: Adviser
) -> tuple[Choice | None, Ranking]:
    """Without a choice, the ranking is what the other tools are to be chosen by."""
    fits, odds = ranking.fits, ranking.odds
    learned = {name: chance for name, chance in odds.items() if name not in (*fits, TALK, CANNOT)}
    if not fits or max(learned.values(), default=0) >= SURE:
        return None, ranking
    if len(shown := [name for name in fits if tools[name].example_in(words)]) == 1:
        return Choice(shown[0], 1), replace(ranking, wished=1)
    if not adviser.small:
        return None, ranking
    if max(fits.values()) < _LEAST_FIT or ranking.remark > _REMARK:
        return None, _without_new(ranking, tools)
    first = adviser.sort(words)
    if ranking.remark + _TALK_WEIGHT * first.get(TALK, _USUAL_TALK) > _REMARK:
        return None, _without_new(replace(ranking, advised=bool(first)), tools)
    whole = sum(first.get(name, 0) for name in fits) or 1
    prior = _shares({name: fit + math.log(first.get(name, 0) / whole + _LEAST) for name, fit in fits.items()})
    names = sorted(prior, key=lambda name: -prior[name])[:_SHORTLIST]
    rivals = [name for name, chance in learned.items() if chance >= _RIVAL and name in tools]
    is_clear = not rivals and min(prior[names[0]], first.get(names[0], 0)) >= _CLEAR
    if not (second := first if is_clear else adviser.compare(words, [tools[name].tool for name in (*names, *rivals)])):
        return None, ranking
    prior |= {name: learned[name] for name in rivals}
    joint = _shares({
        name: math.log(second.get(name, 0) + _DOUBT) + _PRIOR_WEIGHT * math.log(prior[name] + _LEAST)
        for name in (*names, *rivals)
    })  # fmt: skip
    best = max(joint, key=joint.__getitem__)
    if best in rivals or second.get(TALK, 0) > _NONE_FITS:
        return None, _without_new(replace(ranking, advised=True), tools)
    wished = max(ranking.wished, 1 - 2 * ranking.remark)
    return Choice(best, joint[best] * (1 - second.get(TALK, 0)), Decider.MODEL), replace(ranking, wished=wished)


def _without_new(ranking: Ranking, tools: Mapping[str, Usage]) -> Ranking:
    """Their chances go back to where they were taken from."""
    odds = dict(ranking.odds)
    for name in ranking.fits:
        odds[CANNOT if tools[name].tool.changes_world and ranking.remark < _TALK_WEIGHT else TALK] += odds[name]
        odds[name] = 0
    return replace(ranking, odds=odds)


def _shares(scores: Mapping[str, float]) -> dict[str, float]:
    powers = {name: math.exp(score - max(scores.values())) for name, score in scores.items()}
    return {name: power / sum(powers.values()) for name, power in powers.items()}
