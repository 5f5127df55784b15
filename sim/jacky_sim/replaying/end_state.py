"""Compares the state that a task ends in with the one that it expects."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from jacky_common.tools import Outcome, Receipt
from jacky_sim.pc.computer import State, app_id
from jacky_sim.task import AgendaEntry, Span, Task
from jacky_tools.pc.desktop import App


def unmet(task: Task, end: State, apps: Sequence[App]) -> list[str]:
    """One line for each expectation that the end state does not meet."""
    fits: Mapping[str, Callable[[Any, Any], bool]] = {
        "apps": lambda wanted, found: {app_id(name, apps) for name in wanted} == set(found),
        "volume": _within,
        "clipboard": lambda wanted, found: wanted.strip().casefold() == found.strip().casefold(),
        "urls": lambda wanted, found: sorted(map(_bare, wanted)) == sorted(map(_bare, found)),
        "timers": lambda wanted, found: sorted(wanted) == list(found),
        "paused": lambda wanted, found: sorted(wanted) == list(found),
        "agenda": _agenda_fits,
        "notes": _notes_fit,
    }
    left = (word for word in task.expect.crossed_off if any(_has_all(text, [word]) for text in end.notes.values()))
    return [f"{word!r} should be in no note" for word in left] + [
        f"{part} should be {wanted} and is {_shown(found)}"
        for part, found in vars(end).items()
        if part != "calls"
        and (wanted := getattr(task.expect, part)) is not None
        and not (fits[part](wanted, found) if part in fits else wanted == found)
    ]


def unmet_calls(task: Task, receipts: Sequence[Receipt], end: State, said: str) -> list[str]:
    """The same for the calls, of which the other providers' changes must all be expected, and for the last reply."""
    made, lines = [receipt for receipt in receipts if receipt.outcome in (Outcome.SUCCEEDED, Outcome.RUNNING)], []
    for wanted in sorted(task.expect.calls or (), key=lambda call: -len(call.arguments)):
        if found := next((each for each in made if wanted.is_met_by(each.tool, each.arguments)), None):
            made.remove(found)
        else:
            lines.append(f"{wanted} should have been called")
    extra = [each for each in made if each.tool in end.calls] if task.expect.calls is not None else []
    lines += [f"{each.tool} should not have been called with {_shown(each.arguments)}" for each in extra]
    return lines + [f"the reply should have {word!r} in it" for word in task.expect.said if not _has_all(said, [word])]


def unlike(request: str, wanted: State, end: State) -> list[str]:
    return [
        f"{part} should be {_shown(value)}, as after {request!r}, and is {_shown(getattr(end, part))}"
        for part, value in vars(wanted).items()
        if getattr(end, part) != value
    ]


def unrequested(task: Task, start: State, end: State) -> list[str]:
    """One line for each change that the task did not ask for."""
    # The track is scored only in a task that names it.
    free = () if "track" in task.start.model_fields_set else ("track",)
    return [
        f"{part} changed from {_shown(before)} to {_shown(getattr(end, part))}"
        for part, before in vars(start).items()
        if part not in free and getattr(task.expect, part) is None and getattr(end, part) != before
    ]


def _within(span: Span, volume: int) -> bool:
    return span.min <= volume <= span.max


def _bare(url: str) -> str:
    return re.sub(r"^(https?://)?(www\.)?", "", url.lower()).rstrip("/")


def _notes_fit(wanted: Sequence[str] | Mapping[str, Sequence[str]], notes: Mapping[str, str]) -> bool:
    if not wanted:
        return not notes
    if not isinstance(wanted, Mapping):
        return any(_has_all(f"{title}\n{text}", wanted) for title, text in notes.items())
    texts = {title.casefold(): text for title, text in notes.items()}
    return texts.keys() == set(map(str.casefold, wanted)) and all(
        _has_all(texts[title.casefold()], words) for title, words in wanted.items()
    )


def _agenda_fits(wanted: Sequence[AgendaEntry], found: Sequence[Mapping[str, str]]) -> bool:
    """A title need only be part of the entry's."""
    return len(wanted) == len(found) and all(
        (one.kind, one.at, sorted(one.repeat.split(";")))
        == (other["kind"], other["at"], sorted(other["repeat"].split(";")))
        and _has_all(other["title"], [one.title])
        for one, other in zip(sorted(wanted, key=lambda entry: entry.at), found, strict=True)
    )


def _has_all(text: str, words: Iterable[str]) -> bool:
    return all(word.strip().casefold() in text.casefold() for word in words)


def _shown(value: object) -> str:
    return repr(list(value) if isinstance(value, tuple) else value)[:200]
