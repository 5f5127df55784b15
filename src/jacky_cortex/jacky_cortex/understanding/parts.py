"""Cuts a request into its wishes. A cut stands only where the encoder finds a wish on either side of it."""

from jacky_cortex.understanding import spans
from jacky_cortex.understanding.answers import negates, points
from jacky_cortex.understanding.candidates import POINTS_TO
from jacky_cortex.understanding.chat import without_chat
from jacky_cortex.understanding.cuts import Cut, cuts_in
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.ranking import ABILITIES, CANNOT, TALK, Ranking
from jacky_cortex.understanding.scheduling import takes_moment
from jacky_cortex.understanding.usage import Usage
from jacky_language.detection import language_of
from jacky_language.sentences import sentences
from jacky_language.words import listed, plain

_STANDS, _CERTAIN, _PLAIN_TALK = 0.6, 0.85, 0.97


def parts(request: str, models: Models) -> list[str]:
    if (cuts := cuts_in(request)) is None:
        return [_opening(request, models)]
    found, start = [], 0
    for cut, end in zip(cuts, [*(cut.end for cut in cuts[1:]), len(request)], strict=False):
        if _stands(cut, request[start : cut.end], request[cut.start : end], request[start:end], models):
            found.append(request[start : cut.end])
            start = cut.start
    return [without_chat(part, models) for part in (*found, request[start:])]


def _opening(request: str, models: Models) -> str:
    """Of a long text, the first sentence if that is a whole wish. No order is taken from further down in it."""
    first = next(iter(sentences(request, language_of(request))), request)
    ranking = models.rank(first)
    schemas = usage.schemas.values() if (usage := models.usages.get(ranking.best)) else ()
    takes_dictation = any(POINTS_TO in schema for schema in schemas)
    return first if _is_wish(ranking, _CERTAIN) and not takes_dictation else request


def _stands(cut: Cut, left: str, right: str, both: str, models: Models) -> bool:
    one, other = models.rank(left), models.rank(right)
    sure = _is_wish(one, _CERTAIN) and _is_wish(other, _CERTAIN)
    if cut.is_word and {_switch(left), _switch(right)} == {"on", "off"} and _is_wish(models.rank(both), _STANDS):
        return not _dictates(models.rank(both).best, both, len(left), models)  # no one call does both
    if cut.is_word and _switch(right) and _joins_names(left, right, models.usages.get(models.rank(both).best)):
        return False  # the "off" at the end is for both
    if any(_dictates(side.best, both, len(left), models) for side in (one, other)):
        return _is_wish(one, _STANDS) and _is_wish(other, _CERTAIN) and other.best not in (one.best, CANNOT)
    if negates(right) and not _is_wish(other, _CERTAIN):
        # "But don't mute it" is about another tool, and "but don't change anything" takes the wish back.
        meant = models.rank(" ".join(word for word in plain(right).split() if word not in listed("negation")))
        return _is_wish(one, _CERTAIN) and _is_wish(meant, _STANDS) and meant.best not in (one.best, CANNOT)
    if CANNOT in (one.best, other.best):  # half of a list sounds like a wish that nothing serves
        return sure and one.best != other.best and min(len(left.split()), len(right.split())) > 2
    if _is_wish(one, _STANDS) and _is_wish(other, _STANDS):
        is_one = one.best == other.best or min(len(left.split()), len(right.split())) < 3  # "Tea timer, 3 minutes"
        return cut.is_word or cut.is_sentence or (sure and not (is_one and _is_wish(models.rank(both), _STANDS)))
    if one.best == TALK and _is_wish(other, _CERTAIN):  # chat that would veto or drown the wish after it
        if (usage := models.usages.get(other.best)) and not takes_moment(usage):  # `without_chat` finds the rest
            return negates(left) and not cut.is_word and not points(right)
        return (negates(left) and not cut.is_word) or (cut.is_sentence and not _is_wish(models.rank(both), _CERTAIN))
    return cut.is_word and _is_wish(one, _CERTAIN) and other.odds[TALK] > _PLAIN_TALK and len(right.split()) > 3


def _switch(part: str) -> str:
    """Its "on" or "off", where that stands after the verb or at the end, and so is no preposition."""
    said = [word for word in plain(part).split() if word not in listed("courtesy")]
    return next((way for way in ("off", "on") if listed(way).intersection(said[1:2] + said[-1:])), "")


def _joins_names(left: str, right: str, usage: Usage | None) -> bool:
    names = [plain(name) for name in usage.names] if usage else []
    following = " ".join(word for word in plain(right).split() if word not in listed("article"))
    return plain(left).endswith(tuple(names)) and following.startswith(tuple(names))


def _is_wish(ranking: Ranking, least: float) -> bool:
    return ranking.best not in (TALK, ABILITIES) and ranking.chance >= least


def _dictates(tool: str, text: str, offset: int, models: Models) -> bool:
    """Whether one of the tool's values runs on over this place in the text."""
    usage, reading = models.usages.get(tool), models.read(text)
    before = sum(word.start < offset for word in reading.words)
    if not usage or usage.names or not 0 < before < len(reading.words):
        return False
    return any(tags[before - 1 : before + 1].min() > spans.BELONGS for tags in usage.tags(reading).values())
