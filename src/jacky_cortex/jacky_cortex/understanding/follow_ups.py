"""Requests that lean on the last change: "again", "Spotify too", "make it ten", "undo that"."""

from collections.abc import Iterator
from dataclasses import replace

from jacky_common.tools import Outcome, Receipt
from jacky_cortex.phrases import phrases
from jacky_cortex.understanding import spans
from jacky_cortex.understanding.amounts import CURRENT
from jacky_cortex.understanding.context import Context
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.plan import Kind, Source, Value, Wish
from jacky_cortex.understanding.ranking import INSTEAD
from jacky_cortex.understanding.times import MOMENT, THEN, is_read_by_code, tells_time
from jacky_cortex.understanding.usage import Usage, required
from jacky_cortex.understanding.values import calls, values
from jacky_cortex.understanding.wishes import Wishes


def undo(wishes: Wishes, context: Context) -> Iterator[Wish]:
    """Takes back all that one request changed, the last thing first."""
    words, refusal = phrases(context.language), wishes.of_kind(Kind.CANNOT)
    if not (changes := [change for change in _last_changes(wishes, context) if change.outcome is not Outcome.FAILED]):
        yield replace(refusal, says=words.nothing_to_undo)
    found = [undoing(change, wishes) for change in changes]
    yield from filter(None, found)
    if None in found:
        yield replace(refusal, says=words.cannot_undo_rest if any(found) else words.cannot_undo)


def follow_up(wishes: Wishes, models: Models, context: Context) -> Iterator[Wish]:
    last, kind = context.last_change, wishes.choice.name
    if not (last and (usage := models.usages.get(last.tool))):
        yield wishes.of_kind(Kind.CANNOT)
        return
    earlier = {name: Value(value, Source.EARLIER) for name, value in last.arguments.items() if value != ""}
    back = undoing(last, wishes)
    for given in calls(usage, models.read(wishes.words), context, models.adviser):
        new = {name: each for name, each in given.items() if each.source is Source.SAID}
        for name in (name for name, schema in usage.schemas.items() if is_read_by_code(schema)):
            if name in earlier and (usage.schemas[name]["format"] != MOMENT or not tells_time(wishes.words)):
                del new[name]
            elif name in earlier:  # "Make it eight" keeps the day
                new[name] = Value(f"{earlier[name].value}{THEN}{wishes.words}")
        if kind == INSTEAD and not new:
            yield wishes.of_kind(Kind.TALK)
            return
        if kind == INSTEAD and back and back.tool != last.tool:
            yield back
        # "Another one for ten minutes" does not take the last one's label along.
        kept = {
            name: each for name, each in earlier.items() if kind == INSTEAD or not new or name in required(usage.tool)
        }
        yield wishes.call(last.tool, kept | _moves(usage, models, context) | new)


def _moves(usage: Usage, models: Models, context: Context) -> dict[str, Value]:
    """ "A bit more" moves a level on as the last request for that tool did."""
    levels = [name for name, schema in usage.schemas.items() if CURRENT in schema]
    asked = (each.request for each in reversed(context.exchanges) if levels and each.receipts)
    origin = next((request for request in asked if models.rank(request).best == usage.tool.name), "")
    given = values(usage, models.read(origin), context, None) if origin else {}
    return {name: given[name] for name in levels if name in given}


def _last_changes(wishes: Wishes, context: Context) -> list[Receipt]:
    """Of the last exchange that tried any, newest first. "Get the note back" passes over all that are about no note."""
    named = {
        tool.name
        for tool in wishes.toolbox.tools
        if tool.changes_world and any(spans.literal(thing, wishes.words) for thing in tool.objects)
    }

    def is_meant(receipt: Receipt) -> bool:
        was_tried = receipt.changes_world and receipt.outcome is not Outcome.UNCONFIRMED
        return was_tried and (not named or receipt.tool in named)

    meant = (list(filter(is_meant, reversed(exchange.receipts))) for exchange in reversed(context.exchanges))
    return next(filter(None, meant), [])


def undoing(change: Receipt, wishes: Wishes) -> Wish | None:
    """The call that the receipt names."""
    if not (change.ok and change.undo):
        return None
    return wishes.call(change.undo.tool, {k: Value(v, Source.UNDO) for k, v in change.undo.arguments.items()})
