"""Reads statements out of a speaker's own words.

A small model translates quotes, drifts between field names and repeats corrected values. So code settles who a clause
is about, its wording, its dates and what it corrects. A clause that no wording of the language covers comes out as
doubtful, for the model to judge.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

from jacky_language.sentences import sentences
from jacky_memory.language.clauses import MAX_SENTENCE, asserted, clauses
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import words_of
from jacky_memory.reading.bonds import bond_of, stated_bond
from jacky_memory.reading.discourse import Discourse
from jacky_memory.reading.message import SHORT_ANSWER, Message
from jacky_memory.reading.predicates import restated
from jacky_memory.reading.subjects import about_subject, subjects_of
from jacky_memory.store.records import ASSISTANTS, Episode, Fact, State, Statement

MAX_STATEMENTS = 200
"""Of one turn. The rest of it stays searchable."""
_ADDRESS = re.compile(r"(?<!\S)\w[^\s@/]*+[@/]\S*\w")


class Reader:
    """Give it the turns of one conversation in order."""

    def __init__(self, known: Iterable[Fact]) -> None:
        self.discourse = Discourse(known)

    def holding(self, facts: Iterable[Fact]) -> "Reader":
        """Bring it up to date with what came of its statements."""
        self.discourse.facts = [fact for fact in facts if fact.state is not State.SUPERSEDED and not fact.denied]
        return self

    def read(self, turn: Episode) -> list[Statement]:
        try:
            stated = () if turn.speaker.lower() in ASSISTANTS else _statements(Message(self.discourse, turn))
            found = list(islice(stated, MAX_STATEMENTS))
        except LookupError as error:  # patterns ignore case more widely than `lower` does: "frİend"
            logging.getLogger(__name__).warning("A turn yields no facts: %s.", type(error).__name__)
            found = []
        self.discourse.before = turn.reply or turn.text
        self.discourse.just_said = [statement.fact for statement in found]
        return found


def _statements(message: Message) -> Iterator[Statement]:
    for quote in sentences(message.turn.text, message.language.code):
        message.quote = quote
        for statement in _sentence(message):
            if any(address not in quote for address in _ADDRESS.findall(statement.fact.text)):
                continue
            message.discourse.learn(statement.fact)
            message.discourse.just_said.append(statement.fact)
            yield replace(statement, sole=False) if message.adds_only else statement


def _sentence(message: Message) -> Iterator[Statement]:
    sentence = asserted(message.quote, message.language)
    if not sentence or message.grammar.unsure.search(sentence):
        _note_names(message, message.quote[:MAX_SENTENCE])
        return
    if _is_foreign(message, sentence):
        subject = next(iter(message.discourse.names_in(sentence)), message.turn.speaker)
        yield Statement(message.fact(subject, "", sentence, message.quote, state=State.DOUBTFUL))
        return
    if instead := message.grammar.instead.search(sentence):
        message.old, message.corrects, sentence = instead["old"], True, sentence[: instead.start()]
    message.subjects = []
    whole = _as_answer(message, sentence)
    message.adds_only = (
        whole != sentence and not message.corrects and not message.grammar.change.search(message.discourse.before)
    )
    for clause in clauses(whole, message.language):
        message.discourse.next_clause()
        yield from _clause(message, clause)


def _is_foreign(message: Message, sentence: str) -> bool:
    words = words_of(sentence)
    unknown = message.language.knows(words) * 5 < len(words) and not message.language.verb.search(sentence)
    return unknown and len(key_set(sentence)) >= 4 and not message.grammar.predicate.match(" ".join(words[1:]))


def _as_answer(message: Message, sentence: str) -> str:
    """ "Bremen", after "Where does Bob live?", as the whole sentence."""
    short = len(sentence.split()) <= SHORT_ANSWER
    if "?" in message.discourse.before and short and not message.grammar.evasive.search(message.quote):
        fragment = message.grammar.fragment.match(sentence)
        answer = fragment["value"] if fragment else "" if message.language.verb.search(sentence) else sentence
        for question, wording in message.language.rewrites("answers") if key_set(answer) else ():
            if asked := question.search(message.discourse.before):
                return asked.expand(wording).replace("{}", answer)
    return sentence


def _note_names(message: Message, words: str) -> None:
    """Names in passing, which a later pronoun may mean."""
    message.discourse.next_clause()
    for name in [*message.discourse.names_in(words), *(m["name"] for m in message.grammar.mention.finditer(words))]:
        message.discourse.mention(message.discourse.name(name))
    for kin in message.grammar.kin.finditer(words):
        for owner in message.owners(kin["owner"]):
            if name := message.discourse.relative(owner, message.language.relations[kin["relation"].lower()]):
                message.discourse.mention(name)


def _clause(message: Message, clause: str) -> Iterator[Statement]:
    if (fragment := message.grammar.fragment.match(clause)) and (correction := restated(message, fragment)):
        yield correction
        return
    if message.discourse.unnamed and (naming := message.grammar.naming.match(clause)):
        yield bond_of(message, *message.discourse.unnamed, naming["name"])
        return
    for pattern in message.language.bonds:
        if bond := pattern.match(clause):
            yield from stated_bond(message, bond)
            return
    if (start := message.grammar.subject.match(clause)) and start["who"] and message.grammar.apposition.search(clause):
        for name in subjects_of(message, start, clause[start.end() :].strip())[0]:  # for the "his" that follows
            message.discourse.mention(name)
    while (bond := message.grammar.apposition.search(clause)) and (owners := message.owners(bond["owner"])):
        yield bond_of(message, owners[0], bond["relation"], bond["name"], in_passing=True)
        clause = clause[: bond.start()] + bond["name"] + clause[bond.end() :]
    if message.grammar.wish.search(clause):
        _note_names(message, clause)
    else:
        yield from about_subject(message, clause)
