"""Requests that lean on the last change: "again", "Spotify too", "make it ten", "undo that"."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from jacky_cortex.understanding.amounts import CURRENT
from jacky_cortex.understanding.context import Context
from jacky_cortex.understanding.models import Models
from jacky_cortex.understanding.plan import Kind, Source, Value, Wish
from jacky_cortex.understanding.ranking import INSTEAD, UNDO
from jacky_cortex.understanding.usage import Usage, required
from jacky_cortex.understanding.values import calls, values
from jacky_cortex.understanding.wishes import Wishes

UNDONE_BY = "x-undo"
"""Beside a schema's `properties`: the call that takes this one back, as `{"tool": .., "arguments": {..}}`."""


def follow_up(wishes: Wishes, models: Models, context: Context) -> Iterator[Wish]:
    last, kind = context.last_change, wishes.choice.name
    if not (last and (usage := models.usages.get(last.tool))):
        yield wishes.of_kind(Kind.CANNOT)
        return
    earlier = {name: Value(value, Source.EARLIER) for name, value in last.arguments.items() if value != ""}
    undoing = _undoing(usage, earlier, wishes) if last.ok else None
    if kind == UNDO:
        yield undoing or wishes.of_kind(Kind.CANNOT)
        return
    for given in calls(usage, models.read(wishes.words), context, models.adviser):
        new = {name: each for name, each in given.items() if each.source is Source.SAID}
        if kind == INSTEAD and not new:
            yield wishes.of_kind(Kind.TALK)
            return
        if kind == INSTEAD and undoing and undoing.tool != last.tool:
            yield undoing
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


def _undoing(usage: Usage, earlier: Mapping[str, Value], wishes: Wishes) -> Wish | None:
    """The call that the schema names, with the values that both share; or for a switch, its other position."""
    undo = usage.tool.parameters.get(UNDONE_BY)
    if isinstance(undo, Mapping) and (other := wishes.toolbox.get(undo.get("tool", ""))):
        shared = {name: each for name, each in earlier.items() if name in other.parameters.get("properties", ())}
        fixed = {name: Value(value, Source.IMPLIED) for name, value in dict(undo.get("arguments", {})).items()}
        return wishes.call(other.name, shared | fixed)
    flipped = {name: replace(each, value=not each.value) for name, each in earlier.items() if type(each.value) is bool}
    return wishes.call(usage.tool.name, {**earlier, **flipped}) if len(flipped) == 1 else None
