"""The encoder's ranking of some words, weighed by what they name and by what came before them."""

from dataclasses import replace

from jacky_common.tools import SINGLES_OUT
from jacky_cortex.understanding import scheduling, spans
from jacky_cortex.understanding.candidates import referent
from jacky_cortex.understanding.choosing import SURE
from jacky_cortex.understanding.context import Context
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.ranking import CANNOT, FOLLOW_UPS, TALK, UNDO, Ranking
from jacky_cortex.understanding.usage import THAT, Usage
from jacky_language.words import listed, plain

_LEAST = 0.01
_POINTING = 5.0
"""How much likelier a tool is if "it" can stand for one of its values, and how much less if not."""
_SINGLED_OUT, _NO_REMARK = 8.0, 0.3
_NAMED = 9.0
"""The weight of a tool's own verb and name, against the encoder's 1."""


def in_context(part: str, models: Models, context: Context) -> Ranking:
    """ "Delete it" is about what was last dealt with, and "again" needs something to repeat."""
    ranking = scheduling.ranked(part, models)
    odds = dict(ranking.odds)
    if (colon := spans.COLON.search(part)) and colon.start():  # "Translate this: open the door"
        lead = models.rank(part[: colon.start()])
        share = 1 if lead.chance >= SURE and lead.best in models.usages else 2 / 3
        odds = {name: chance + share * (lead.odds[name] - chance) for name, chance in odds.items()}
        ranking = replace(ranking, wished=ranking.wished + share * (lead.wished - ranking.wished))
    if any(spans.named(usage.names, part) for usage in models.usages.values()):  # a wish about an app may be served
        odds[CANNOT] /= _POINTING
        odds = {name: chance / sum(odds.values()) for name, chance in odds.items()}
    if owners := _singled_out(part, models):
        # A tool that takes no text has no use for the name at all, as a reminder has.
        against = {name: _SINGLED_OUT ** (1 if usage.takes_text else 3) for name, usage in models.usages.items()}
        against |= {TALK: _SINGLED_OUT if ranking.remark < _NO_REMARK else 1} | dict.fromkeys(owners, 1)
        odds = {name: chance / against.get(name, _SINGLED_OUT) for name, chance in odds.items()}
        odds = {name: chance / sum(odds.values()) for name, chance in odds.items()}
    if bidden := _bidden(part, models):
        odds = {name: (chance + _NAMED * (name == bidden)) / (1 + _NAMED) for name, chance in odds.items()}
    for name in () if context.last_change else FOLLOW_UPS:
        if name != UNDO or odds[UNDO] < SURE:  # a sure "undo" reaches further back, or is told that nothing is there
            odds[TALK] += odds.pop(name)
    pointed = {
        name: odds[name] * _pointing(part, usage, models, context)
        for name, usage in models.usages.items()
        if odds[name] > _LEAST
    }
    before, after = sum(odds[name] for name in pointed), sum(pointed.values())
    odds |= {name: chance * min(1, before / after) for name, chance in pointed.items()}  # talk loses nothing by it
    odds[TALK] += max(0, before - after)
    return replace(ranking, odds=odds)


def _singled_out(part: str, models: Models) -> list[str]:
    """The tools that alone know a thing which is named: "Pause the TV" is not for the PC's player."""
    return [
        tool
        for tool, usage in models.usages.items()
        if any(
            usage.schemas[key].get(SINGLES_OUT) and spans.named(names, part) for key, names in usage.names_of.items()
        )
    ]


def _bidden(part: str, models: Models) -> str:
    """The tool whose own verb and one of whose names are all that is said. The encoder hears music in "Spotify"."""
    said = (word for word in plain(part).split() if word not in listed("courtesy") | listed("article"))
    verb, _, rest = " ".join(said).partition(" ")
    doers = [name for name, usage in models.usages.items() if usage.has_verb(verb) and rest in usage.names]
    return doers[0] if len(doers) == 1 and "?" not in part else ""


def _pointing(part: str, usage: Usage, models: Models, context: Context) -> float:
    ways = usage.ways(models.read(part))
    name = next((argument for argument, likeliest in ways.items() if likeliest[0][0] == THAT), None)
    tags = usage.tags(models.read(part)) if name else {}
    if name is None or (name in tags and tags[name].max() > spans.BELONGS) or spans.named(usage.names, part):
        return 1
    return _POINTING if referent(usage, name, context) else 1 / _POINTING
