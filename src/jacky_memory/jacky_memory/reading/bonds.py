"""Who is whose what: "Bob's girlfriend is Alice"."""

import re
from collections.abc import Iterator

from jacky_memory.reading.fields import ONE_OF_A_KIND
from jacky_memory.reading.message import Message
from jacky_memory.reading.predicates import predicate
from jacky_memory.store.records import Statement


def stated_bond(message: Message, bond: re.Match[str]) -> Iterator[Statement]:
    for owner in message.owners(bond["owner"]) if bond["owner"] else message.subjects:
        message.subjects = [owner]
        if bond["name"]:
            denied = bool(bond.groupdict().get("denied"))
            yield bond_of(message, owner, bond["relation"], bond["name"], denied=denied)
            if message.grammar.kin.search(bond.string):  # "His girlfriend is Alice and likes jazz"
                message.subjects = [message.discourse.name(bond["name"])]
        else:
            message.discourse.mention(owner)
            message.discourse.unnamed = (owner, bond["relation"])
            yield from predicate(message, owner, bond.string[max(bond.end("owner"), 0) :].strip(), certain=True)


def bond_of(
    message: Message, owner: str, word: str, name: str, *, in_passing: bool = False, denied: bool = False
) -> Statement:
    relation, name = message.language.relations[word.lower()], message.discourse.name(name)
    message.discourse.unnamed = None
    message.discourse.mention(owner)
    message.discourse.mention(name)
    role = message.owned(owner, word)
    text = message.language.phrases["no_bond" if denied else "bond"].format(role, name=name)
    fact = message.fact(owner, relation, name, text, role=role, denied=denied, category="people")
    sole = relation in ONE_OF_A_KIND and (message.corrects or not in_passing)
    return Statement(fact, sole=sole, replaces=f"{message.old} {word}")
