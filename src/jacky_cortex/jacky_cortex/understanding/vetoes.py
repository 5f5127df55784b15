"""What no model's word overrules: a "don't" changes nothing, and a doubtful change is asked about."""

from jacky_common.tools import TAKES_TIME
from jacky_cortex.understanding.answers import negates
from jacky_cortex.understanding.plan import Decider, Kind, Source, Wish
from jacky_cortex.understanding.ranking import INSTEAD, UNDO, Ranking
from jacky_cortex.understanding.wishes import Wishes
from jacky_language.quantities import durations
from jacky_language.words import listed, plain

ACTS = 0.6
"""The chance from which a change is made with no question."""
WISHED = 0.25
"""Below this the encoder hears a remark or a question."""
_MAYBE_REMARK = 0.2
_ONE_CLAUSE = 8  # words
_DICTATED = 3  # words of a value, from which a negation in it is the value's own


def vetoed(wish: Wish, ranking: Ranking, wishes: Wishes) -> Wish:
    if wish.kind in (Kind.READ, Kind.TALK, Kind.ABILITIES):
        return wish
    frame = wish.words
    opening, comma, rest = frame.partition(",")
    if wishes.choice.name in (INSTEAD, UNDO) and comma and plain(opening) in listed("no"):
        frame = rest  # the no of "No, undo that" is to what was done
    for value in wish.arguments.values():
        if isinstance(value, str) and len(value.split()) >= _DICTATED and not wish.words.startswith(value):
            frame = frame.replace(value, " ")
    # "Not so loud" and "don't forget that" are wishes, if the tool's own examples say so.
    is_idiom = ranking.best == wish.tool and negates(ranking.nearest.get(wish.tool, ""))
    denied, unwished = negates(frame) and not is_idiom, ranking.wished < WISHED
    is_remark = unwished and (denied or ranking.opens_no_wish or wish.kind is Kind.CANNOT)
    if is_remark or (denied and len(frame.split()) <= _ONE_CLAUSE):
        return Wish(words=wish.words, kind=Kind.TALK, decided_by=Decider.VETO)
    # "Close it in ten minutes" must not close it now.
    is_put_off = wish.tool == wishes.choice.name and bool(durations(frame)) and not _has_length(wish)
    is_doubtful = denied or unwished or is_put_off or wish.confidence < ACTS or _moves_on_a_guess(wish, ranking, wishes)
    return wishes.doubted(wish) if is_doubtful else wish


def _moves_on_a_guess(wish: Wish, ranking: Ranking, wishes: Wishes) -> bool:
    """A robot sets off unasked only for a goal that was named, in words that are hardly a remark."""
    tool = wishes.toolbox.get(wish.tool)
    guessed = (name for name, source in wish.sources.items() if source is Source.IMPLIED)
    is_guess = any(isinstance(wish.arguments[name], str) for name in guessed) or ranking.remark > _MAYBE_REMARK
    return bool(tool and tool.parameters.get(TAKES_TIME) and wish.tool == wishes.choice.name and is_guess)


def _has_length(wish: Wish) -> bool:
    """Whether a value holds the length of time in the wish, as the label of "the ten minute timer" does."""
    lengths = durations(wish.words)
    return any(
        value in lengths or durations(f"{value} {name.rpartition('_')[2]}") for name, value in wish.arguments.items()
    )
