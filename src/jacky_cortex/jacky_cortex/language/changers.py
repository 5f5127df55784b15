"""Which world-changing tools fit a command."""

from collections.abc import Sequence

from jacky_common.tools import Tool
from jacky_cortex.language.abilities import PROGRAM, Ability, topical
from jacky_cortex.language.meaning import (
    FOREIGN,
    Meaning,
    Mention,
    vocabulary,
)
from jacky_cortex.language.quantities import durations, numbers
from jacky_cortex.language.requests import Mood, Request


def changers(request: Request, tools: Sequence[Tool], recent: Sequence[str], *, guess: bool = True) -> tuple[str, ...]:
    """The world-changing tools that fit best. `recent` names those used so far; `guess` lets any verb decide alone."""
    words = vocabulary(request.core.language, tools)
    meaning = words.read(request.head)
    abilities = [Ability.of(tool) for tool in tools if tool.changes_world]
    verbs = meaning.specific_actions
    if not verbs and request.group:
        verbs = words.read(request.group).specific_actions[:1]
    foreign = any(FOREIGN in thing.senses and not thing.tools for thing in meaning.things)
    timed = bool(durations(request.core.text))
    counted = not timed and (bool(numbers(request.head.text)) or request.head.has("extreme"))
    if request.core.has("another") and not (meaning.things or meaning.names):
        return _one_more(request, words.read(request.core.without("another")), abilities, recent)
    if not (verbs or foreign or timed) and (names := _follow_up(request, meaning, abilities, recent)):
        return names
    scores: dict[Ability, float] = {}
    for ability in abilities:
        verb = _verb_fit(ability, verbs, meaning)
        thing = ability.concerns(meaning)
        shape = (timed and ability.takes_time) or (counted and ability.takes_number)
        if not verb or (request.head.has("later") and not (ability.takes_time or request.core.has("dictation"))):
            continue
        if thing:
            scores[ability] = 10 + verb + thing + shape
        elif foreign or (meaning.own_things and not request.core.has("dictation")):
            continue
        elif shape and (not meaning.others or (timed and (meaning.actions or request.group))):
            scores[ability] = verb + 1
        elif verbs and (guess or len(verbs[0].senses) == 1) and _fits_alone(ability, verbs[0], request, meaning):
            scores[ability] = verb
    if scores and max(scores.values()) < 10 and (topic := topical(list(scores), tools, recent)):
        scores = {ability: scores[ability] + 0.75 * (ability in topic) for ability in scores}
    return tuple(ability.name for ability, score in scores.items() if score == max(scores.values()))


def replaced(request: Request, name: str, tools: Sequence[Tool], recent: Sequence[str]) -> tuple[str, ...]:
    """The tools that remove what a correction replaces: "make it ten minutes" is not to leave two timers."""
    abilities = [Ability.of(tool) for tool in tools if tool.changes_world]
    maker = next(ability for ability in abilities if ability.name == name)
    if not (maker.takes_time and name in recent[-2:] and request.core.has("correction")):
        return ()
    return tuple(other.name for other in abilities if other.things & maker.things and other.removes)


def closed_first(request: Request, name: str, tools: Sequence[Tool]) -> tuple[str, ...]:
    """The tools that close the program that is to be restarted."""
    abilities = [Ability.of(tool) for tool in tools if tool.changes_world]
    programs = [ability for ability in abilities if PROGRAM in ability.things]
    opens = any(ability.name == name and not ability.removes for ability in programs)
    afresh = (request.group or request.core).has("afresh")
    return tuple(other.name for other in programs if other.removes) if opens and afresh else ()


def _one_more(request: Request, rest: Meaning, abilities: Sequence[Ability], recent: Sequence[str]) -> tuple[str, ...]:
    """ "Another one for eleven minutes" is a timer, if one was set or cancelled before."""
    timers = [ability for ability in abilities if ability.takes_time and topical([ability], (), recent)]
    fits = durations(request.core.text) and len(rest.others) <= 2
    return tuple(ability.name for ability in timers) if fits else ()


def _verb_fit(ability: Ability, verbs: Sequence[Mention], meaning: Meaning) -> float:
    if not verbs:
        unknown_verb = meaning.clause.has("imperative") and 0 in meaning.others and not meaning.clause.has("dictation")
        if (ability.removes and not unknown_verb) or (unknown_verb and len(meaning.others) > 3):
            return 0
        return 1 + any(ability.name in action.tools for action in meaning.actions)
    if ability.does(verbs[0]):
        return 3 + 0.5 * (ability.name in verbs[0].tools) + 0.25 * sum(map(ability.does, verbs[1:]))
    return 0


def _fits_alone(ability: Ability, verb: Mention, request: Request, meaning: Meaning) -> bool:
    """Whether a verb with no known object can mean this tool: "open GIMP" can, "quit joking" cannot."""
    listed = ability.name in verb.tools
    if request.core.has("dictation"):
        return listed or len(verb.senses) == 1
    if not meaning.others:
        return request.mood is not Mood.WISH or listed
    if "play" in ability.actions & verb.senses:
        return listed and len(verb.tools) == 1 and (request.mood is Mood.COMMAND) and not request.core.has("game")
    return listed and PROGRAM in ability.things and request.head.has("names_one")


def _follow_up(
    request: Request, meaning: Meaning, abilities: Sequence[Ability], recent: Sequence[str]
) -> tuple[str, ...]:
    """A request with no verb of its own leans on the last call: "again", "Spotify too", "make it ten", "undo that"."""
    last = next((ability for name in reversed(recent) for ability in abilities if ability.name == name), None)
    if last is None:
        return ()
    if meaning.own_things or meaning.others:
        return (last.name,) if request.whole.has("likewise") and last.concerns(meaning) else ()
    if numbers(request.head.text):
        return (last.name,) if request.core.has("correction") and (last.takes_time or last.takes_number) else ()
    if request.whole.has("undo"):
        related = (ability for ability in abilities if ability.things & last.things)
        return tuple(ability.name for ability in related if ability.removes != last.removes) or (last.name,)
    return (last.name,) if request.whole.has("again") else ()
