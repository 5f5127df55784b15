"""The mood of each clause of the user's words. It is the guard's own reading, which picks no tool and no value."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from jacky_cortex.guard.language.clauses import Clause, clauses
from jacky_cortex.guard.language.lexicon import Language
from jacky_cortex.guard.language.meaning import FOREIGN, Meaning, Vocabulary
from jacky_language.quantities import durations, numbers

MAX_CLAUSES = 100


class Mood(Enum):
    COMMAND = auto()
    QUESTION = auto()
    REMARK = auto()
    FRAGMENT = auto()


@dataclass(frozen=True)
class Request:
    mood: Mood
    whole: Clause
    core: Clause
    """Without the words that only make it polite."""


def requests(text: str, language: Language, vocabulary: Vocabulary) -> list[Request]:
    found: list[Request] = []
    for clause in clauses(text, language)[:MAX_CLAUSES]:
        plain = clause.without("courtesy")
        core = plain.without("polite")
        if not core.words:
            continue
        last = found[-1] if found and found[-1].mood is Mood.COMMAND and clause.link else None
        meaning = vocabulary.read(core)
        request = Request(_mood(clause, plain, meaning, opens=not found or not clause.link), clause, core)
        if last and last.core.has("dictation") and not (request.mood is Mood.COMMAND and meaning.own_things):
            found[-1] = Request(Mood.COMMAND, last.whole.joined(clause), last.core.joined(clause))
        elif last and request.mood is Mood.FRAGMENT and meaning.own_things:  # "open Firefox and Spotify"
            found.append(replace(request, mood=Mood.COMMAND))
        else:
            found.append(request)
    return found


def _mood(clause: Clause, plain: Clause, meaning: Meaning, *, opens: bool) -> Mood:
    core, named = meaning.clause, bool(meaning.things or meaning.names)
    if clause.link in clause.language.words["subordinate"] or core.has("prohibition"):
        return Mood.REMARK
    if plain.has("complaint") and not plain.has("bygone"):
        return Mood.COMMAND
    if core.has("asks_for_words") or plain.has("how_to"):
        return Mood.QUESTION
    if plain.has("wish"):
        is_ours = meaning.own_things or (any(action.tools for action in meaning.actions) and not meaning.others)
        return Mood.COMMAND if is_ours else Mood.FRAGMENT
    if len(core.words) < len(plain.words):
        return Mood.COMMAND if not clause.asks or meaning.actions or named or core.has("imperative") else Mood.QUESTION
    if core.has("question") or core.has("status"):
        return Mood.QUESTION
    may_bid, pleads = not core.has("no_imperative"), clause.has("please")
    if may_bid and any(action.at[0] == 0 for action in meaning.actions) and not core.has("subject_first"):
        return Mood.COMMAND
    if core.has("statement"):
        return Mood.REMARK
    if (may_bid and (opens or pleads) and core.has("imperative")) or _is_clipped_command(meaning, pleads=pleads):
        return Mood.COMMAND
    return Mood.QUESTION if core.asks else Mood.FRAGMENT


def _is_clipped_command(meaning: Meaning, *, pleads: bool) -> bool:
    """One with no verb in front: "volume 30", "lights off", "a bit louder", "Firefox, please"."""
    core = meaning.clause
    directed = bool(meaning.specific_actions) and core.has("direction")
    if not (meaning.things or meaning.names):
        return directed and not meaning.others
    spare = 1 + bool(durations(core.text)) * 2 + any(FOREIGN in thing.senses for thing in meaning.things)
    valued = bool(meaning.things) and bool(numbers(core.text))
    return (directed or valued or pleads) and len(meaning.others) <= spare
