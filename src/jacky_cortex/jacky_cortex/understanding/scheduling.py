"""Ranks a request that has a time of day in it. Most of its words are the time and the errand, and few are the wish."""

from jacky_common.languages.phrases import tables
from jacky_cortex.understanding.choosing import SURE
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.ranking import Ranking
from jacky_cortex.understanding.times import MOMENT
from jacky_cortex.understanding.usage import Usage
from jacky_language.moments.reading import told

_CLOCKS = {"hour", "noon", "midnight"}
_CLEAR = 0.7
"""The chance from which a part of the request speaks for all of it."""


def ranked(text: str, models: Models) -> Ranking:
    """With a plain time for its own, and then by its frame: "Remind me at 5", or a last ", put it in the diary"."""
    language, found = told(text)
    timed = [name for name, usage in models.usages.items() if takes_moment(usage)]
    if not any(_CLOCKS & phrase.parts.keys() and phrase.means != "bare" for phrase in found):
        return models.rank(text)
    plain_time = tables("text")[language]["moments"]["plainest"]
    lead, *others = _between(text, [(phrase.start, phrase.end) for phrase in found])
    shortened = " ".join(" ".join((lead, plain_time, *others)).split()).replace(" ,", ",")
    if (whole := models.rank(text)).best in models.usages and whole.chance >= SURE:
        return whole
    frames = [shortened, f"{lead} {plain_time}" * (len(lead.split()) > 1), *shortened.rsplit(",", 1)[1:]]
    rankings = (models.rank(frame.strip()) for frame in frames if frame.strip())
    clear = [ranking for ranking in rankings if ranking.best in timed and ranking.chance >= _CLEAR]
    return max(clear, key=lambda ranking: ranking.chance, default=whole)


def takes_moment(usage: Usage) -> bool:
    return any(schema.get("format") == MOMENT for schema in usage.schemas.values())


def _between(text: str, spans: list[tuple[int, int]]) -> list[str]:
    starts, ends = zip(*spans, strict=True)
    return [text[after:before] for after, before in zip((0, *ends), (*starts, len(text)), strict=True)]
