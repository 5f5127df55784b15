"""Which tools fit a request, judged from their words and the shape of their arguments."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from jacky_common.tools import Tool
from jacky_cortex.language.clauses import ADDRESS, words_of
from jacky_cortex.language.lexicon import Language, fold
from jacky_cortex.language.meaning import (
    FOREIGN,
    REMOVALS,
    Meaning,
    Mention,
    choice_senses,
    content,
    name_senses,
    vocabulary,
)
from jacky_cortex.language.quantities import durations, numbers
from jacky_cortex.language.requests import Mood, Request

PROGRAM, PAGE = "app", "page"


@dataclass(frozen=True)
class _Ability:
    name: str
    actions: frozenset[str]
    things: frozenset[str]
    takes_time: bool
    takes_number: bool
    takes_text: bool
    """It requires words of the user's choosing, so an unknown noun may be its argument."""

    @staticmethod
    def of(tool: Tool) -> "_Ability":
        actions, things = name_senses(tool.name)
        schemas = {key: s for key, s in tool.parameters.get("properties", {}).items() if isinstance(s, dict)}
        for key, schema in schemas.items():
            for value in (True, False) if schema.get("type") == "boolean" else schema.get("enum", ()):
                actions |= choice_senses(key, value)
        numeric = [key for key, schema in schemas.items() if schema.get("type") in ("integer", "number")]
        timed = any(durations(f"2 {key}") for key in numeric)
        if numeric and not timed:
            actions |= {"up", "down"}
        if actions & {"mute", "unmute"}:
            things |= {"sound"}
        free = any(s.get("type") == "string" and not {"enum", "default"} & set(s) for s in schemas.values())
        return _Ability(tool.name, actions, things, timed, bool(numeric) and not timed, free)

    @property
    def removes(self) -> bool:
        return bool(self.actions & REMOVALS)

    def does(self, action: Mention) -> bool:
        return self.name in action.tools or bool(self.actions & action.senses)

    def concerns(self, meaning: Meaning) -> int:
        """2 for a thing in the tool's own words, 1 for a thing of its kind."""
        things = meaning.things
        addressed = any(word.text == ADDRESS for word in meaning.clause.words)
        named = {at for name in meaning.names for at in name.at}
        in_a_browser = named and any(PAGE in thing.senses and named.isdisjoint(thing.at) for thing in things)
        if PAGE in self.things and (addressed or in_a_browser):
            return 4
        if any(self.name in thing.tools for thing in things) or (PROGRAM in self.things and meaning.names):
            return 2
        return int(any(self.things & thing.senses for thing in things))


def changers(request: Request, tools: Sequence[Tool], recent: Sequence[str], *, guess: bool = True) -> tuple[str, ...]:
    """The world-changing tools that fit best. `recent` names those used so far; `guess` lets any verb decide alone."""
    words = vocabulary(request.core.language, tools)
    meaning = words.read(request.head)
    abilities = [_Ability.of(tool) for tool in tools if tool.changes_world]
    verbs = meaning.specific_actions
    if not verbs and request.group:
        verbs = words.read(request.group).specific_actions[:1]
    foreign = any(FOREIGN in thing.senses and not thing.tools for thing in meaning.things)
    timed = bool(durations(request.core.text))
    counted = not timed and (bool(numbers(request.head.text)) or request.head.has("extreme"))
    if not (verbs or foreign or timed) and (names := _follow_up(request, meaning, abilities, recent)):
        return names
    scores: dict[_Ability, float] = {}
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
    if scores and max(scores.values()) < 10 and (topic := _topic(list(scores), tools, recent)):
        scores = {ability: scores[ability] + 0.75 * (ability in topic) for ability in scores}
    return tuple(ability.name for ability, score in scores.items() if score == max(scores.values()))


def replaced(request: Request, name: str, tools: Sequence[Tool], recent: Sequence[str]) -> tuple[str, ...]:
    """The tools that remove what a correction replaces: "make it ten minutes" is not to leave two timers."""
    abilities = [_Ability.of(tool) for tool in tools if tool.changes_world]
    maker = next(ability for ability in abilities if ability.name == name)
    if not (maker.takes_time and name in recent[-2:] and request.core.has("correction")):
        return ()
    return tuple(other.name for other in abilities if other.things & maker.things and other.removes)


def readers(request: Request, tools: Sequence[Tool], recent: Sequence[str]) -> tuple[str, ...]:
    """The read-only tools that would answer a question about the present state of things."""
    core = request.core.without("asking")
    meaning = vocabulary(core.language, tools).read(core)
    topical = {at for topic in meaning.topics for at in topic.at}
    foreign = any(FOREIGN in thing.senses and topical.isdisjoint(thing.at) for thing in meaning.things)
    if core.without("own_faculty").has("personal") or (foreign and not meaning.own_things):
        return ()
    before_thing = {thing.at[0] - 1 for thing in meaning.own_things}.intersection(meaning.others)
    labelled = (bool(before_thing) and core.has("definite")) or core.has("state_query")
    strays = len(set(meaning.others) - topical) - labelled
    scores: dict[str, float] = {}
    for tool in (tool for tool in tools if not (tool.changes_world or tool.states)):
        ability = _Ability.of(tool)
        if request.whole.has("bygone") and not (ability.takes_text and request.core.has("written")):
            continue
        said = sum(tool.name in topic.tools for topic in meaning.topics)
        if not ability.takes_text:
            scores[tool.name] = _overview_fit(tool, meaning, said) if strays <= 0 else 0
        elif ability.things & _senses(meaning) and not core.has("inventory"):
            scores[tool.name] = said + 3
        elif said and not (meaning.things or strays > 0) and _topic([ability], tools, recent[-1:]):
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


def _overview_fit(tool: Tool, meaning: Meaning, said: int) -> float:
    """For a tool that needs no words from the user."""
    clause = meaning.clause
    kinds = _senses(meaning)
    listed = vocabulary(clause.language).read(words_of(" ".join(tool.objects), clause.language))
    akin = bool(kinds & _senses(listed))
    pointed = akin and (clause.has("state_query") or (clause.has("definite") and not meaning.names))
    needed = 2 if clause.has("asks_for_words") and not clause.has("status") else 1  # "check" alone says nothing
    if not pointed and said < needed:
        return 0
    return said + 0.5 * akin + 0.25 * bool(name_senses(tool.name)[1] & kinds)


def _senses(meaning: Meaning) -> set[str]:
    sure = [action for action in meaning.specific_actions if len(action.senses) == 1]
    things = {sense for thing in meaning.things for sense in thing.senses} | ({PROGRAM} if meaning.names else set())
    return things | {sense for action in sure for sense in action.senses if sense not in meaning.clause.language.things}


def _verb_fit(ability: _Ability, verbs: Sequence[Mention], meaning: Meaning) -> float:
    if not verbs:
        unknown_verb = meaning.clause.has("imperative") and 0 in meaning.others and not meaning.clause.has("dictation")
        if (ability.removes and not unknown_verb) or (unknown_verb and len(meaning.others) > 3):
            return 0
        return 1 + any(ability.name in action.tools for action in meaning.actions)
    if ability.does(verbs[0]):
        return 3 + 0.5 * (ability.name in verbs[0].tools) + 0.25 * sum(map(ability.does, verbs[1:]))
    return 0


def _fits_alone(ability: _Ability, verb: Mention, request: Request, meaning: Meaning) -> bool:
    """Whether a verb with no known object can mean this tool: "open GIMP" can, "quit joking" cannot."""
    listed = ability.name in verb.tools
    if request.core.has("dictation"):
        return listed or len(verb.senses) == 1
    if not meaning.others:
        return request.mood is not Mood.WISH or listed
    if "play" in ability.actions & verb.senses:
        return listed and len(verb.tools) == 1 and (request.mood is Mood.COMMAND) and not request.core.has("game")
    return listed and PROGRAM in ability.things and request.head.has("names_one")


def _topic(candidates: Sequence[_Ability], tools: Sequence[Tool], recent: Sequence[str]) -> list[_Ability]:
    """Those that concern the thing last dealt with: what "it" is."""
    known = {tool.name: _Ability.of(tool) for tool in tools}
    for name in reversed(recent):
        things = known[name].things if name in known else name_senses(name)[1]
        if fitting := [ability for ability in candidates if ability.name == name or ability.things & things]:
            return fitting
    return []


def _follow_up(
    request: Request, meaning: Meaning, abilities: Sequence[_Ability], recent: Sequence[str]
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
