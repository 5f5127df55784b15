"""Chat around a wish: it must not drown the wish, and it may show that there is none."""

from jacky_cortex.understanding.answers import negates, points
from jacky_cortex.understanding.choosing import SURE
from jacky_cortex.understanding.cuts import clauses
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.ranking import TALK
from jacky_cortex.understanding.scheduling import takes_moment
from jacky_cortex.understanding.usage import THAT
from jacky_language.moments.reading import told
from jacky_language.quantities import durations

_LIKELY = 0.5
_CHAT, _FRAME = 0.1, -0.3
"""Scores of `Asides`. A sentence of its own only has to be no frame."""
_STORY = 3  # clauses
_AFTERTHOUGHT = 3  # words, up to which what follows a wish may be its "never mind"


def is_framed(request: str, models: Models) -> bool:
    """Whether a command in it seems to be quoted or supposed: "Dad always said, set your alarm"."""
    if len(spans := clauses(request)) == 1:
        return False
    others = (request[span] for span in spans if not _is_served(request[span], _LIKELY, models))
    is_talk = models.rank(request).best == TALK
    return is_mid_story(request, models) or (is_talk and any(models.asides(models.read(o)) < _FRAME for o in others))


def is_mid_story(request: str, models: Models) -> bool:
    """Whether its commands follow talk in one sentence, and have more than an afterthought after them."""
    spans = clauses(request)
    if len(spans) < _STORY or _is_served(request, SURE, models):
        return False
    commands = [span for span in spans if _is_served(request[span], _LIKELY, models)]
    if not (commands and request[: commands[0].start].rstrip().endswith(",")):
        return False
    return len(request[commands[-1].stop :].split()) > _AFTERTHOUGHT


def without_chat(part: str, models: Models) -> str:
    """Its last or first clauses, if they are a wish that the chat in the others drowns."""
    if len(spans := clauses(part)) == 1 or _is_served(part, SURE, models):
        return part
    for size in range(1, len(spans)):
        for at, is_last in ((len(spans) - size, True), (size, False)):
            before, after = part[: spans[at - 1].stop], part[spans[at].start :]
            wish, chat = (after, spans[:at]) if is_last else (before, spans[at:])
            takes_back = not is_last and (negates(after) or len(after.split()) <= _AFTERTHOUGHT)
            least = _CHAT if before.endswith((",", ";")) else _FRAME
            if not takes_back and _stands_alone(wish, models) and all(_is_chat(part[s], least, models) for s in chat):
                return part if is_framed(part, models) else wish
    return part


def _stands_alone(wish: str, models: Models) -> bool:
    """An entry in the agenda often has its time or its title in the other clause."""
    if not _is_served(wish, _LIKELY, models) or takes_moment(usage := models.usages[models.rank(wish).best]):
        return False
    takes_that = any(likeliest[0][0] == THAT for likeliest in usage.ways(models.read(wish)).values())
    return not (usage.tool.changes_world and (takes_that or points(wish)))


def _is_chat(clause: str, least: float, models: Models) -> bool:
    ranking = models.rank(clause)
    is_wish = ranking.best != TALK and ranking.chance >= (_LIKELY if ranking.best in models.usages else SURE)
    return not (is_wish or _says_when(clause)) and models.asides(models.read(clause)) > least


def _says_when(clause: str) -> bool:
    """ "Tomorrow at six" and "for an hour" are part of the wish beside them."""
    times = sum(len(clause[phrase.start : phrase.end].split()) for phrase in told(clause)[1])
    return bool(durations(clause)) or (times > 0 and len(clause.split()) - times < _AFTERTHOUGHT)


def _is_served(words: str, least: float, models: Models) -> bool:
    ranking = models.rank(words)
    return ranking.best in models.usages and ranking.chance >= least
