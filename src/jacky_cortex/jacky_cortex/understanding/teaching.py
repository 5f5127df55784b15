"""The wishes that come of the owner's own wordings: using one, teaching one, and saying what one meant."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from jacky_common.tools import TAKES_TIME
from jacky_common.wordings import LEARN_TOOL, MAX_WORDS, Meant, Wording, calls_as_json
from jacky_cortex.phrases import phrases
from jacky_cortex.understanding import answers, spans
from jacky_cortex.understanding.chat import is_mid_story, without_chat
from jacky_cortex.understanding.choosing import SURE, Choice
from jacky_cortex.understanding.context import Context, Toolbox
from jacky_cortex.understanding.cuts import whole_cuts
from jacky_cortex.understanding.follow_ups import undoing
from jacky_cortex.understanding.frames import Frames, Teaching
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.plan import Decider, Kind, Plan, Source, Value
from jacky_cortex.understanding.ranking import CANNOT, TALK, UNDO
from jacky_cortex.understanding.usage import Usage, required
from jacky_cortex.understanding.values import calls, values
from jacky_cortex.understanding.vetoes import ACTS
from jacky_cortex.understanding.weighing import in_context
from jacky_cortex.understanding.wishes import Wishes
from jacky_cortex.understanding.wordings import Wordings
from jacky_language.words import is_stop, listed, plain

Planning = Callable[[str], Plan]


def _is_sure(words: str, models: Models) -> bool:
    ranking = models.rank(words)
    return ranking.best in models.usages and ranking.chance >= SURE


def stretches(request: str, wordings: Wordings, models: Models) -> Iterator[tuple[str, Wording | None]]:
    """The request, cut where a wording stands beside another or beside a sure wish."""
    for left, right in () if wordings.literal(request) else whole_cuts(request):
        one, rest = wordings(left, models.read), list(stretches(right, wordings, models))
        others = [wording for _, wording in rest if wording]
        if one and rest[0][1] and one.calls == rest[0][1].calls:
            continue  # it is said twice over
        if (one and (others or _is_sure(right, models))) or (others and _is_sure(left, models)):
            yield from ((left, one), *rest)
            return
    yield request, wordings(request, models.read)


def as_learned(words: str, wording: Wording, toolbox: Toolbox, language: str, *, may_be_remark: bool) -> Plan:
    """Like every call, these meet their permissions, and their providers still ask before harm."""
    wishes = Wishes(words, Choice("", 1, Decider.LESSON), toolbox, language)
    plan = []
    for call in wording.calls:
        wish = wishes.call(call.tool, {name: Value(value, Source.LESSON) for name, value in call.arguments.items()})
        moves = (tool := toolbox.get(call.tool)) and tool.parameters.get(TAKES_TIME)
        plan.append(wishes.doubted(wish) if may_be_remark or (moves and plain(words) != plain(wording.words)) else wish)
    return tuple(plan) or (wishes.of_kind(Kind.TALK),)


def meant_by(words: str, plan: Plan) -> tuple[Meant, ...] | None:
    """The calls that a wording may stand for; none at all for a "don't", and None where the plan is not sure."""
    if all(wish.tool and wish.kind is not Kind.CANNOT and (wish.is_call or wish.lacks) for wish in plan):
        return tuple(Meant(wish.tool, wish.arguments) for wish in plan)
    return () if answers.negates(words) and not any(wish.tool for wish in plan) else None


def is_reserved(words: str) -> bool:
    return answers.agrees(words) or answers.declines(words) or is_stop(words)


def framed(request: str, frames: Frames, planned: Planning, models: Models, toolbox: Toolbox, context: Context) -> Plan:
    """Empty unless the request teaches a wording, or says what the last one meant."""
    reading, alone = models.read(request), replace(context, exchanges=())

    def stands(words: str) -> bool:
        ranking = in_context(words, models, alone)
        return ranking.best in models.usages and ranking.chance >= SURE and len(words.split()) > 1

    def corrected(words: str) -> Plan:
        return _as_corrected(words, planned, models, toolbox, context) if words and context.last.request else ()

    whole = models.rank(request)
    wished = 0 if whole.best in (TALK, CANNOT, UNDO) or spans.COLON.search(request) else whole.chance
    is_sure = wished >= SURE or stands(request)
    is_chatty = is_mid_story(request, models) or without_chat(request, models) != request
    readings = frames.teaching(reading, is_wish=is_sure or wished >= ACTS or is_chatty)
    ways = frames.meant(reading, is_wish=is_sure)
    meant = next((way for way in ways if ways[0].endswith(way) and stands(way)), ways[0] if ways else "")
    taught: Plan = ()
    if readings and readings[0].points_back:
        meant = readings[0].means
    elif (taught := _as_taught(request, readings, planned, toolbox, context.language)) and taught[0].tool:
        return taught
    if plan := corrected(meant):
        return plan
    told = "" if is_sure or context.last_change else frames.after_colon(reading)
    wishes = Wishes(told, Choice("", 1, Decider.CORRECTION), toolbox, context.language)
    # What follows a colon may be somebody else's words, so it waits for a yes.
    return tuple(map(wishes.doubted, corrected(told) if told and stands(told) else ())) or taught


def _as_taught(request: str, readings: Sequence[Teaching], planned: Planning, toolbox: Toolbox, language: str) -> Plan:
    """Empty if no reading has a wish in it. A yes, a no and a "Stop" keep their meaning."""
    wishes = Wishes(request, Choice(LEARN_TOOL, 1, Decider.LESSON), toolbox, language)
    for reading in readings:
        words, plan = reading.words, planned(reading.means)
        texts = [
            value for wish in plan for name, value in wish.arguments.items() if wish.sources.get(name) is Source.SAID
        ]
        if any(map(_names_nothing, [*texts, *[words] * request.endswith("?")])):
            continue  # a stump of "Forget what ... means", or of "Do you know what ... means?"
        if (meant := meant_by(reading.means, plan)) is not None:
            if is_reserved(words) or len(words) > MAX_WORDS:
                return (replace(wishes.of_kind(Kind.CANNOT), says=phrases(language).cannot_teach),)
            given = {"words": words, "means": reading.means, "calls": calls_as_json(meant)}
            return (wishes.call(LEARN_TOOL, {name: Value(value) for name, value in given.items()}),)
        if any(wish.tool for wish in plan):  # it must not be done now instead
            refusal = next((wish.says for wish in plan if wish.tool and wish.kind is Kind.CANNOT), "")
            return (replace(wishes.of_kind(Kind.CANNOT), says=refusal or phrases(language).unsure_lesson),)
    return ()


def _names_nothing(value: object) -> bool:
    return isinstance(value, str) and listed("common").issuperset(plain(value).split())


def _as_corrected(meant: str, planned: Planning, models: Models, toolbox: Toolbox, context: Context) -> Plan:
    """What the last request should have done, after taking back what it did. Empty if the words name no tool."""
    wishes = Wishes(meant, Choice("", 1, Decider.CORRECTION), toolbox, context.language)
    last = context.last_change
    if tools := _of_the_thing(meant, models):
        if last and last.tool in tools:
            return ()
        earlier, odds = models.read(context.last.request), models.rank(f"{context.last.request} {meant}").odds

        def fit(usage: Usage) -> tuple[bool, float]:
            """A tool that needs a value which was said goes before one that needs none."""
            needed = set(required(usage.tool))
            return bool(needed) and needed <= values(usage, earlier, context, None).keys(), odds[usage.tool.name]

        usage = max((models.usages[name] for name in tools), key=fit)
        given = calls(usage, earlier, context, models.adviser)
        plan = tuple(wishes.call(usage.tool.name, each) for each in given)
    else:
        plan = tuple(replace(wish, decided_by=Decider.CORRECTION) for wish in planned(meant))
    if not all(wish.tool for wish in plan):
        return ()
    back = undoing(last, wishes) if last and last.undo and all(last.undo.tool != wish.tool for wish in plan) else None
    is_same = last and any((wish.tool, wish.arguments) == (last.tool, last.arguments) for wish in plan)
    return (back, *plan) if back and back.is_call and not is_same else plan


def _of_the_thing(words: str, models: Models) -> list[str]:
    """The tools for a thing that is named alone, as in "the timer"."""
    *before, thing = plain(words).split() or [""]
    if len(before) > 1 or not listed("common").union(listed("article")).issuperset(before):
        return []
    if any(thing in usage.names or any(map(usage.has_verb, before)) for usage in models.usages.values()):
        return []
    return [name for name, usage in models.usages.items() if thing in map(plain, usage.tool.objects)]
