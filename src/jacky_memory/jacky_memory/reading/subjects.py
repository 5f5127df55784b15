"""Who or what a clause is about."""

import re
from collections.abc import Iterator

from jacky_language import dates
from jacky_memory.language.keywords import key_set
from jacky_memory.reading.message import Message
from jacky_memory.reading.predicates import predicate
from jacky_memory.store.records import State, Statement


def about_subject(message: Message, clause: str) -> Iterator[Statement]:
    goes_on = bool(message.subjects and message.language.verb.match(clause))
    start = None if goes_on else message.grammar.subject.match(clause)
    rest = clause[start.end() :].strip() if start else clause
    if start and start["thing"]:
        yield from predicate(message, start["thing"], rest, article=start["article"])
        return
    if not goes_on:
        message.subjects, rest = subjects_of(message, start, rest) if start else ([], rest)
    if not message.subjects and (late := message.grammar.late_subject.search(clause, 1)):
        message.subjects = message.discourse.meant(late["who"], message.turn.speaker, message.language)
        rest = clause[late.end() :].strip()
    if message.subjects in ([], [message.turn.speaker]):
        for named in message.grammar.mention.finditer(clause):
            message.discourse.mention(message.discourse.name(named["name"]))
    if not message.subjects and (names := message.discourse.names_in(clause)) and _tells_more(clause, names):
        whole = dates.absolute(clause, message.turn.time.date(), message.language.code)
        yield Statement(message.fact(names[0], "", whole, whole, state=State.DOUBTFUL))
    for subject in message.subjects if key_set(rest) and not message.grammar.says_nothing.fullmatch(rest) else ():
        if subject != message.turn.speaker:
            message.discourse.mention(subject)
        yield from predicate(message, subject, rest)


def subjects_of(message: Message, start: re.Match[str], rest: str) -> tuple[list[str], str]:
    if who := start["who"]:
        plausible = who.lower() in message.language.pronouns or message.discourse.knows(who)
        if not plausible and not message.grammar.predicate.match(rest):
            return [], rest
        return message.discourse.meant(who, message.turn.speaker, message.language), rest
    owners = message.owners(start["owner"])
    if not owners or not start["relation"]:
        return owners, f"'s {rest}"
    if name := message.discourse.relative(owners[0], message.language.relations[start["relation"].lower()]):
        return [name], rest
    message.discourse.unnamed = (owners[0], start["relation"])
    return owners, f"'s {start['relation']} {rest}".replace(" 's", "'s")


def _tells_more(clause: str, names: list[str]) -> bool:
    return len(key_set(clause) - key_set(" ".join(names))) >= 2
