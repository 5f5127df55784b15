"""Which read-only tools would answer a question."""

from collections.abc import Sequence
from functools import lru_cache

from jacky_common.tools import Tool
from jacky_cortex.language.abilities import PROGRAM, Ability, topical
from jacky_cortex.language.clauses import words_of
from jacky_cortex.language.lexicon import Language, fold
from jacky_cortex.language.meaning import (
    FOREIGN,
    Meaning,
    content,
    name_senses,
    vocabulary,
)
from jacky_cortex.language.requests import Request


def readers(request: Request, tools: Sequence[Tool], recent: Sequence[str]) -> tuple[str, ...]:
    """The read-only tools that would answer a question about the present state of things."""
    if request.core.has("time_left") and (names := _timer_readers(request.core.language, tools, recent)):
        return names
    core = request.core.without("asking")
    meaning = vocabulary(core.language, tools).read(core)
    said_of = {at for topic in meaning.topics for at in topic.at}
    foreign = any(FOREIGN in thing.senses and said_of.isdisjoint(thing.at) for thing in meaning.things)
    if core.without("own_faculty").has("personal") or (foreign and not meaning.own_things):
        return ()
    before_thing = {thing.at[0] - 1 for thing in meaning.own_things}.intersection(meaning.others)
    labelled = (bool(before_thing) and core.has("definite")) or core.has("state_query")
    strays = len(set(meaning.others) - said_of) - labelled
    scores: dict[str, float] = {}
    for tool in (tool for tool in tools if not (tool.changes_world or tool.states)):
        ability = Ability.of(tool)
        if request.whole.has("bygone") and not (ability.takes_text and request.core.has("written")):
            continue
        said = sum(tool.name in topic.tools for topic in meaning.topics)
        if not ability.takes_text:
            scores[tool.name] = _overview_fit(tool, meaning, said) if strays <= 0 else 0
        elif ability.things & _senses(meaning) and not core.has("inventory"):
            scores[tool.name] = said + 3
        elif said and not (meaning.things or strays > 0) and topical([ability], tools, recent[-1:]):
            scores[tool.name] = said
    return tuple(name for name, score in scores.items() if score and score == max(scores.values()))


def cued_reader(request: Request, tools: Sequence[Tool]) -> str:
    """The read-only tool whose `states` hold a phrase of the request, and whose `objects` hold all its other words."""
    clause = request.whole.without("courtesy")
    stems = clause.language.stems
    for tool in (tool for tool in tools if not tool.changes_world):
        cues = [cue for cue in tool.states if f" {_spelt(cue, clause.language)} " in f" {clause.text} "]
        known = {stems(word) for word in fold(" ".join((*cues, *tool.objects))).split()} if cues else set()
        if cues and all(stems(clause.words[at].text) in known for at in content(clause)):
            return tool.name
    return ""


@lru_cache(maxsize=2048)
def _spelt(phrase: str, language: Language) -> str:
    return words_of(phrase, language).text


def _timer_readers(language: Language, tools: Sequence[Tool], recent: Sequence[str]) -> tuple[str, ...]:
    """ "How long until the pasta is done?" is about a timer only if one was set."""
    timed = [ability for tool in tools if tool.name in recent and (ability := Ability.of(tool)).takes_time]
    things = {thing for ability in timed for thing in ability.things}
    overviews = (tool for tool in tools if not (tool.changes_world or Ability.of(tool).takes_text))
    return tuple(tool.name for tool in overviews if things & _listed(tool, language))


def _listed(tool: Tool, language: Language) -> set[str]:
    return _senses(vocabulary(language).read(words_of(" ".join(tool.objects), language)))


def _overview_fit(tool: Tool, meaning: Meaning, said: int) -> float:
    """For a tool that needs no words from the user."""
    clause = meaning.clause
    kinds = _senses(meaning)
    akin = bool(kinds & _listed(tool, clause.language))
    pointed = akin and (clause.has("state_query") or (clause.has("definite") and not meaning.names))
    needed = 2 if clause.has("asks_for_words") and not clause.has("status") else 1  # "check" alone says nothing
    if not pointed and said < needed:
        return 0
    return said + 0.5 * akin + 0.25 * bool(name_senses(tool.name)[1] & kinds)


def _senses(meaning: Meaning) -> set[str]:
    sure = [action for action in meaning.specific_actions if len(action.senses) == 1]
    things = {sense for thing in meaning.things for sense in thing.senses} | ({PROGRAM} if meaning.names else set())
    return things | {sense for action in sure for sense in action.senses if sense not in meaning.clause.language.things}
