"""What a clause says of its subject: the field, the value, and what it takes the place of."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from jacky_language import dates
from jacky_memory.language.keywords import key_set
from jacky_memory.reading.fields import CATEGORIES, MANY_VALUED, SINGLE_VALUED, withdraws
from jacky_memory.reading.message import SHORT_ANSWER, Message
from jacky_memory.store.records import USER, State, Statement


def predicate(
    message: Message, subject: str, rest: str, *, article: str = "", certain: bool = False
) -> Iterator[Statement]:
    rest = dates.absolute(rest, message.turn.time.date(), message.language.code)
    positive = message.grammar.denial.sub("", rest, count=1).strip()
    denied = positive != rest
    replaces = "" if denied else message.old
    if denied and message.corrects:
        message.old = replaces = positive
    for wording in message.language.wordings:
        if article and wording.field != "attribute":
            continue
        if found := wording.match.fullmatch(f"'s {subject} {positive}" if article else positive):
            field = (found.groupdict().get("slot") or wording.field).lower()
            whole = found["value"] or positive
            if not (denied or message.corrects or _is_specific(message, field, whole)):
                continue
            many = field in MANY_VALUED
            if many and message.grammar.remark.match(whole):
                return
            for value in message.grammar.list_joint.split(whole) if many else [message.grammar.tail.sub("", whole)]:
                own = rest.replace(whole, value) if many else rest
                text = message.said(
                    subject, wording.says.format(value) if wording.says and not denied else own, article
                )
                fact = message.fact(subject, field, value, text, denied=denied, category=CATEGORIES.get(field, ""))
                yield Statement(fact, sole=not many, replaces=replaces)
            message.old = whole if denied else message.old
            return
    if message.corrects and not denied and not article and (plain := _as_move(message, rest)):
        yield from predicate(message, subject, plain)
        return
    text = message.said(subject, rest, article)
    slot = message.grammar.slot.match(
        message.language.rewrite("third_person", positive) if subject == USER else positive
    )
    placed = bool(article and slot and slot["place"])
    field = "place" if placed else slot[0].lower() if slot else ""
    value = positive.removeprefix("'s ") if not slot else " ".join(positive.split()[len(slot[0].split()) :]) or rest
    updates = message.grammar.change.search(message.quote) and len(value.split()) <= SHORT_ANSWER
    sole = placed or bool(updates and slot and (article or not slot["copula"]))
    lasting = message.grammar.lasting.search(rest) or message.grammar.health.search(rest)
    state = State.CURRENT if certain or placed or lasting else State.DOUBTFUL
    yield Statement(message.fact(subject, field, value, text, denied=denied, state=state), sole, replaces)


def restated(message: Message, fragment: re.Match[str]) -> Statement | None:
    """A bare new value, in the sentence of the fact that it corrects."""
    value = fragment["value"]
    if message.old:
        meant = [fact for fact in message.discourse.facts if withdraws(message.old, fact)]
        meant.sort(key=lambda fact: fact.subject in message.subjects or fact in message.discourse.just_said)
    elif message.corrects and not fragment["who"] and value[0].isupper() and not message.discourse.knows(value):
        meant = [fact for fact in message.discourse.facts if withdraws(message.discourse.before, fact)]
        meant = [fact for fact in [*meant, *message.discourse.just_said] if fact.value[:1].isupper() and fact.category]
    else:
        return None
    if not meant or not key_set(value) or (old := meant[-1]).value not in old.text:
        return None
    text = value.join(old.text.rsplit(old.value, 1))
    kept: dict[str, Any] = {"role": old.role, "category": old.category, "language": old.language}
    fact = replace(message.fact(old.subject, old.field, value, text), **kept)
    return Statement(fact, sole=old.field in SINGLE_VALUED, replaces=old.value)


def _is_specific(message: Message, field: str, value: str) -> bool:
    """ "In fear of spiders" is no home, and "always boring" no birthday."""
    if field in ("home", "employer"):
        return message.turn.text.islower() or any(word[0].isupper() or word[0].isdigit() for word in value.split()[:2])
    return field != "birthday" or bool(
        re.search(rf"\d|{'|'.join(dates.months(message.language.code))}", value, re.IGNORECASE)
    )


def _as_move(message: Message, rest: str) -> str:
    """A correction that speaks of someone's home and names a place, in whatever words, as "lives in X"."""
    place = message.grammar.new_place.search(rest)
    if place and message.grammar.dwelling.search(message.quote) and not message.grammar.other_time.search(rest):
        return message.language.phrases["lives"].format(place["name"])
    return ""
