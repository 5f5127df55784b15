"""A request that answers Jacky's last question, with the missing value or with a yes."""

from jacky_common.tools import TAKES_TIME, Tool
from jacky_cortex.understanding import answers, questions, spans
from jacky_cortex.understanding.candidates import POINTS_TO
from jacky_cortex.understanding.choosing import SURE, Choice
from jacky_cortex.understanding.context import Context, Toolbox
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.plan import Decider, Kind, Source, Value, Wish
from jacky_cortex.understanding.ranking import CANNOT, TALK
from jacky_cortex.understanding.times import THEN, is_read_by_code
from jacky_cortex.understanding.usage import Usage, is_text, required
from jacky_cortex.understanding.values import values
from jacky_cortex.understanding.wishes import Wishes
from jacky_language.moments.reading import told
from jacky_language.quantities import is_only_quantity
from jacky_language.words import listed, plain

_ALIKE = 0.5  # the cosine of a question about one of its objects to a tool's own
_SHORT_ANSWER = 5  # words, as in "an hour and a half"


def completed(request: str, models: Models, toolbox: Toolbox, context: Context) -> Wish | None:
    """The wish that Jacky asked about, if the request gives what it needs."""
    pending = context.pending or _asked_for(request, models, context)
    if not (pending and (tool := toolbox.get(pending.tool))):
        return None
    given = {name: Value(value, pending.sources[name]) for name, value in pending.arguments.items()}
    wishes = Wishes(request, Choice(pending.tool, 1, Decider.ANSWER), toolbox, context.language)
    if not pending.lacks:
        return wishes.call(pending.tool, given) if answers.agrees(request, tool.verbs) else None
    usage = models.usages.get(pending.tool)
    if not (usage and (value := _supplied(request, usage, pending.lacks, models, context))):
        return None
    if is_read_by_code(usage.schemas[pending.lacks]):
        given |= {
            name: Value("") for name, other in usage.schemas.items() if is_read_by_code(other) and name not in given
        }
        value = Value(f"{given[pending.lacks].value}{THEN}{value.value}")
    wish = wishes.call(pending.tool, given | {pending.lacks: value})
    # The model's own question may have been small talk, and any words can pass for a name or a text.
    is_guess = (
        pending is not context.pending
        and pending.confidence < 1
        and isinstance(value.value, str)
        and not spans.named(usage.names, value.value)
    )
    sets_off_blindly = tool.parameters.get(TAKES_TIME) and _is_unnamed(value)
    return wishes.doubted(wish) if is_guess or sets_off_blindly else wish


def _is_unnamed(value: Value) -> bool:
    return value.source is Source.IMPLIED and isinstance(value.value, str)


def _asked_for(request: str, models: Models, context: Context) -> Wish | None:
    """The wish whose value the last reply asks for, where no plan was kept of it."""
    if not (question := context.question) or answers.agrees(request):
        return None
    needs = [(usage.tool, name) for usage in models.usages.values() for name in required(usage.tool)]

    def likeness(need: tuple[Tool, str]) -> float:
        tool, name = need
        if (wording := questions.for_value(tool, name, context.language)) == question:
            return 1
        is_about_it = tool.changes_world and any(spans.literal(thing, question) for thing in tool.objects)
        return float(models.read(wording).vectors[0] @ models.read(question).vectors[0]) if is_about_it else 0

    for tool, name in sorted(needs, key=likeness)[-1:]:
        if (chance := likeness((tool, name))) >= _ALIKE:
            return Wish(words=request, kind=Kind.CHANGE, tool=tool.name, lacks=name, confidence=chance)
    return None


def _supplied(request: str, usage: Usage, name: str, models: Models, context: Context) -> Value | None:
    """None if the request refuses the value or changes the subject."""
    schema, said, words = usage.schemas[name], request.strip().rstrip(".!"), plain(request).split()
    if "?" in request or answers.declines(request) or answers.agrees(request) or listed("courtesy").issuperset(words):
        return None
    if is_read_by_code(schema):
        return Value(said) if _gives_time(said, usage, models) else None
    if POINTS_TO in schema:  # dictation may sound like anything but a no
        return None if words[0] in listed("no") & listed("negation") and "," in request else Value(said)
    ranking = models.rank(request)
    is_other = ranking.best in {CANNOT, *models.usages} - {usage.tool.name} and ranking.chance >= SURE
    is_bare = len(words) <= 2 or is_only_quantity(request)
    if answers.negates(request) or len(words) > _SHORT_ANSWER or (is_other and not is_bare):
        return None
    found = values(usage, models.read(request), context, models.adviser).get(name)
    if found and _is_unnamed(found) and ranking.best == TALK and ranking.chance >= SURE and len(words) > 2:
        return None  # some choice is nearest even to "Tell me a joke"
    return found or (Value(said) if is_text(schema) and not schema.keys() & {"format", "pattern"} else None)


def _gives_time(said: str, usage: Usage, models: Models) -> bool:
    """It is little but a time, or the same wish again. A remark that happens to have a time in it is no answer."""
    if not (found := told(said)[1]):
        return False
    ranking, count = models.rank(said), len(said.split())
    if ranking.best in models.usages and ranking.chance >= SURE and count > _SHORT_ANSWER:
        return ranking.best == usage.tool.name
    return count - sum(len(said[phrase.start : phrase.end].split()) for phrase in found) <= _SHORT_ANSWER
