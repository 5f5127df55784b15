"""Reads statements out of a speaker's own words.

A small model translates quotes, drifts between field names and repeats corrected values. So code settles who a clause
is about, its wording, its dates and what it corrects. A clause that no wording of the language covers comes out as
doubtful, for the model to judge.
"""

import logging
import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from jacky_memory import dates
from jacky_memory.clauses import MAX_SENTENCE, asserted, clauses, sentences
from jacky_memory.discourse import COUPLES, Discourse
from jacky_memory.keywords import key_set
from jacky_memory.language import Language, language_of, words_of
from jacky_memory.records import ASSISTANTS, USER, Episode, Fact, State, Statement

MANY_VALUED = frozenset({"likes", "dislikes"})
ONE_OF_A_KIND = COUPLES | {"mother", "father", "boss"}
CATEGORIES = {
    **dict.fromkeys(["name", "home", "origin", "age", "birthday"], "personal"),
    **dict.fromkeys(["job", "employer"], "work"),
    **dict.fromkeys(MANY_VALUED, "interests"),
}
SINGLE_VALUED = CATEGORIES.keys() - MANY_VALUED
_SHORT_ANSWER = 5  # words


class Reader:
    """Give it the turns of one conversation in order."""

    def __init__(self, known: Iterable[Fact]) -> None:
        self.discourse = Discourse(known)
        self.before = ""
        """What Jacky, or another speaker, said last."""
        self.unnamed: tuple[str, str] | None = None
        """The owner and the word of a relative whose name is still to come."""
        self.just_said: list[Fact] = []

    def holding(self, facts: Iterable[Fact]) -> "Reader":
        """Bring it up to date with what came of its statements."""
        self.discourse.facts = [fact for fact in facts if fact.state is not State.SUPERSEDED and not fact.denied]
        return self

    def read(self, turn: Episode) -> list[Statement]:
        try:
            found = [] if turn.speaker.lower() in ASSISTANTS else list(_Message(self, turn).statements())
        except LookupError as error:  # patterns ignore case more widely than `lower` does: "frİend"
            logging.getLogger(__name__).warning("A turn yields no facts: %s.", type(error).__name__)
            found = []
        self.before = turn.reply or turn.text
        self.just_said = [statement.fact for statement in found]
        return found


class _Message:
    def __init__(self, reader: Reader, turn: Episode) -> None:
        self.reader = reader
        self.discourse = reader.discourse
        self.turn = turn
        self.language: Language = language_of(turn.text)
        if not self.language.knows(words_of(turn.text)):
            self.language = language_of(reader.before)
        self.grammar = self.language.grammar
        self.corrects = bool(self.grammar.change.search(turn.text))
        self.quote = ""
        self.adds_only = False  # a bare answer is too easily misread to supersede anything unasked
        self.old = ""  # words for a value that this message withdraws
        self.subjects: list[str] = []

    def statements(self) -> Iterator[Statement]:
        for quote in sentences(self.turn.text, self.language):
            self.quote = quote
            for statement in self._sentence():
                self.discourse.learn(statement.fact)
                self.reader.just_said.append(statement.fact)
                yield replace(statement, sole=False) if self.adds_only else statement

    def _sentence(self) -> Iterator[Statement]:
        sentence = asserted(self.quote, self.language)
        if not sentence or self.grammar.unsure.search(sentence):
            self._note_names(self.quote[:MAX_SENTENCE])
            return
        if self._is_foreign(sentence):
            subject = next(iter(self.discourse.names_in(sentence)), self.turn.speaker)
            yield Statement(self._fact(subject, "", sentence, self.quote, state=State.DOUBTFUL))
            return
        if instead := self.grammar.instead.search(sentence):
            self.old, self.corrects, sentence = instead["old"], True, sentence[: instead.start()]
        self.subjects = []
        whole = self._as_answer(sentence)
        self.adds_only = whole != sentence and not self.corrects and not self.grammar.change.search(self.reader.before)
        for clause in clauses(whole, self.language):
            self.discourse.next_clause()
            yield from self._clause(clause)

    def _is_foreign(self, sentence: str) -> bool:
        words = words_of(sentence)
        unknown = self.language.knows(words) * 5 < len(words) and not self.language.verb.search(sentence)
        return unknown and len(key_set(sentence)) >= 4 and not self.grammar.predicate.match(" ".join(words[1:]))

    def _as_answer(self, sentence: str) -> str:
        """ "Bremen", after "Where does Bob live?", as the whole sentence."""
        short = len(sentence.split()) <= _SHORT_ANSWER
        if "?" in self.reader.before and short and not self.grammar.evasive.search(self.quote):
            fragment = self.grammar.fragment.match(sentence)
            answer = fragment["value"] if fragment else "" if self.language.verb.search(sentence) else sentence
            for question, wording in self.language.rewrites["answers"] if key_set(answer) else ():
                if asked := question.search(self.reader.before):
                    return asked.expand(wording).replace("{}", answer)
        return sentence

    def _note_names(self, words: str) -> None:
        """Names in passing, which a later pronoun may mean."""
        self.discourse.next_clause()
        for name in [*self.discourse.names_in(words), *(m["name"] for m in self.grammar.mention.finditer(words))]:
            self.discourse.mention(self.discourse.name(name))
        for kin in self.grammar.kin.finditer(words):
            for owner in self._owners(kin["owner"]):
                if name := self.discourse.relative(owner, self.language.relations[kin["relation"].lower()]):
                    self.discourse.mention(name)

    def _clause(self, clause: str) -> Iterator[Statement]:
        if (fragment := self.grammar.fragment.match(clause)) and (restated := self._restated(fragment)):
            yield restated
            return
        if self.reader.unnamed and (naming := self.grammar.naming.match(clause)):
            yield self._bond(*self.reader.unnamed, naming["name"])
            return
        for pattern in self.language.bonds:
            if bond := pattern.match(clause):
                yield from self._stated_bond(bond)
                return
        if (start := self.grammar.subject.match(clause)) and start["who"] and self.grammar.apposition.search(clause):
            for name in self._subjects(start, clause[start.end() :].strip())[0]:  # for the "his" that follows
                self.discourse.mention(name)
        while (bond := self.grammar.apposition.search(clause)) and (owners := self._owners(bond["owner"])):
            yield self._bond(owners[0], bond["relation"], bond["name"], in_passing=True)
            clause = clause[: bond.start()] + bond["name"] + clause[bond.end() :]
        if self.grammar.wish.search(clause):
            self._note_names(clause)
        else:
            yield from self._about_subject(clause)

    def _restated(self, fragment: re.Match[str]) -> Statement | None:
        """A bare new value, in the sentence of the fact that it corrects."""
        value = fragment["value"]
        if self.old:
            meant = [fact for fact in self.discourse.facts if withdraws(self.old, fact)]
            meant.sort(key=lambda fact: fact.subject in self.subjects or fact in self.reader.just_said)
        elif self.corrects and not fragment["who"] and value[0].isupper() and not self.discourse.knows(value):
            meant = [fact for fact in self.discourse.facts if withdraws(self.reader.before, fact)]
            meant = [fact for fact in [*meant, *self.reader.just_said] if fact.value[:1].isupper() and fact.category]
        else:
            return None
        if not meant or not key_set(value) or (old := meant[-1]).value not in old.text:
            return None
        text = value.join(old.text.rsplit(old.value, 1))
        kept: dict[str, Any] = {"role": old.role, "category": old.category, "language": old.language}
        fact = replace(self._fact(old.subject, old.field, value, text), **kept)
        return Statement(fact, sole=old.field in SINGLE_VALUED, replaces=old.value)

    def _stated_bond(self, bond: re.Match[str]) -> Iterator[Statement]:
        for owner in self._owners(bond["owner"]) if bond["owner"] else self.subjects:
            self.subjects = [owner]
            if bond["name"]:
                denied = bool(bond.groupdict().get("denied"))
                yield self._bond(owner, bond["relation"], bond["name"], denied=denied)
                if self.grammar.kin.search(bond.string):  # "His girlfriend is Alice and likes jazz"
                    self.subjects = [self.discourse.name(bond["name"])]
            else:
                self.discourse.mention(owner)
                self.reader.unnamed = (owner, bond["relation"])
                yield from self._predicate(owner, bond.string[max(bond.end("owner"), 0) :].strip(), certain=True)

    def _bond(self, owner: str, word: str, name: str, *, in_passing: bool = False, denied: bool = False) -> Statement:
        relation, name = self.language.relations[word.lower()], self.discourse.name(name)
        self.reader.unnamed = None
        self.discourse.mention(owner)
        self.discourse.mention(name)
        role = self._owned(owner, word)
        text = self.language.phrases["no_bond" if denied else "bond"].format(role, name=name)
        fact = self._fact(owner, relation, name, text, role=role, denied=denied, category="people")
        sole = relation in ONE_OF_A_KIND and (self.corrects or not in_passing)
        return Statement(fact, sole=sole, replaces=f"{self.old} {word}")

    def _owners(self, written: str) -> list[str]:
        return self.discourse.owner(written, self.turn.speaker, self.language)[:1]

    def _about_subject(self, clause: str) -> Iterator[Statement]:
        goes_on = bool(self.subjects and self.language.verb.match(clause))
        start = None if goes_on else self.grammar.subject.match(clause)
        rest = clause[start.end() :].strip() if start else clause
        if start and start["thing"]:
            yield from self._predicate(start["thing"], rest, article=start["article"])
            return
        if not goes_on:
            self.subjects, rest = self._subjects(start, rest) if start else ([], rest)
        if not self.subjects and (late := self.grammar.late_subject.search(clause, 1)):
            self.subjects = self.discourse.meant(late["who"], self.turn.speaker, self.language)
            rest = clause[late.end() :].strip()
        if self.subjects in ([], [self.turn.speaker]):
            for named in self.grammar.mention.finditer(clause):
                self.discourse.mention(self.discourse.name(named["name"]))
        if not self.subjects and (names := self.discourse.names_in(clause)) and self._tells_more(clause, names):
            whole = dates.absolute(clause, self.turn.time.date(), self.language)
            yield Statement(self._fact(names[0], "", whole, whole, state=State.DOUBTFUL))
        for subject in self.subjects if key_set(rest) and not self.grammar.says_nothing.fullmatch(rest) else ():
            if subject != self.turn.speaker:
                self.discourse.mention(subject)
            yield from self._predicate(subject, rest)

    def _tells_more(self, clause: str, names: list[str]) -> bool:
        return len(key_set(clause) - key_set(" ".join(names))) >= 2

    def _subjects(self, start: re.Match[str], rest: str) -> tuple[list[str], str]:
        if who := start["who"]:
            plausible = who.lower() in self.language.pronouns or self.discourse.knows(who)
            if not plausible and not self.grammar.predicate.match(rest):
                return [], rest
            return self.discourse.meant(who, self.turn.speaker, self.language), rest
        owners = self._owners(start["owner"])
        if not owners or not start["relation"]:
            return owners, f"'s {rest}"
        if name := self.discourse.relative(owners[0], self.language.relations[start["relation"].lower()]):
            return [name], rest
        self.reader.unnamed = (owners[0], start["relation"])
        return owners, f"'s {start['relation']} {rest}".replace(" 's", "'s")

    def _predicate(self, subject: str, rest: str, *, article: str = "", certain: bool = False) -> Iterator[Statement]:
        rest = dates.absolute(rest, self.turn.time.date(), self.language)
        positive = self.grammar.denial.sub("", rest, count=1).strip()
        denied = positive != rest
        replaces = "" if denied else self.old
        if denied and self.corrects:
            self.old = replaces = positive
        for wording in self.language.wordings:
            if article and wording.field != "attribute":
                continue
            if found := wording.match.fullmatch(f"'s {subject} {positive}" if article else positive):
                field = (found.groupdict().get("slot") or wording.field).lower()
                whole = found["value"] or positive
                if not (denied or self.corrects or self._is_specific(field, whole)):
                    continue
                many = field in MANY_VALUED
                if many and self.grammar.remark.match(whole):
                    return
                for value in self.grammar.list_joint.split(whole) if many else [self.grammar.tail.sub("", whole)]:
                    own = rest.replace(whole, value) if many else rest
                    text = self._said(
                        subject, wording.says.format(value) if wording.says and not denied else own, article
                    )
                    fact = self._fact(subject, field, value, text, denied=denied, category=CATEGORIES.get(field, ""))
                    yield Statement(fact, sole=not many, replaces=replaces)
                self.old = whole if denied else self.old
                return
        if self.corrects and not denied and not article and (plain := self._as_move(rest)):
            yield from self._predicate(subject, plain)
            return
        text = self._said(subject, rest, article)
        slot = self.grammar.slot.match(self.language.rewrite("third_person", positive) if subject == USER else positive)
        placed = bool(article and slot and slot["place"])
        field = "place" if placed else slot[0].lower() if slot else ""
        value = positive.removeprefix("'s ") if not slot else " ".join(positive.split()[len(slot[0].split()) :]) or rest
        updates = self.grammar.change.search(self.quote) and len(value.split()) <= _SHORT_ANSWER
        sole = placed or bool(updates and slot and (article or not slot["copula"]))
        state = State.CURRENT if certain or placed else State.DOUBTFUL
        yield Statement(self._fact(subject, field, value, text, denied=denied, state=state), sole, replaces)

    def _is_specific(self, field: str, value: str) -> bool:
        """ "In fear of spiders" is no home, and "always boring" no birthday."""
        if field in ("home", "employer"):
            return self.turn.text.islower() or any(word[0].isupper() or word[0].isdigit() for word in value.split()[:2])
        return field != "birthday" or bool(re.search(rf"\d|{'|'.join(self.language.months)}", value, re.IGNORECASE))

    def _as_move(self, rest: str) -> str:
        """A correction that speaks of someone's home and names a place, in whatever words, as "lives in X"."""
        place = self.grammar.new_place.search(rest)
        if place and self.grammar.dwelling.search(self.quote) and not self.grammar.other_time.search(rest):
            return self.language.phrases["lives"].format(place["name"])
        return ""

    def _said(self, subject: str, rest: str, article: str) -> str:
        """The clause with its subject named, in the third person."""
        speaker = self.turn.speaker
        name = self.language.phrases["user"] if speaker == USER else speaker
        for old, new in self.language.rewrites["speaker"]:
            rest = old.sub(new, rest)
        rest = rest.replace("{owner} ", self._owned(speaker, "")).replace("{name}", name)
        if rest.startswith("'s "):
            verb = self.language.verb.search(rest, 4)
            cut = verb.start() if verb else len(rest)
            return f"{self._owned(subject, rest[3:cut].strip())} {rest[cut:]}"
        if subject == speaker or len(self.subjects) > 1:
            rest = self.language.rewrite("third_person", rest)
        return f"{article} {name if subject == speaker else subject} {rest}".strip()

    def _owned(self, owner: str, thing: str) -> str:
        if owner == USER:
            return self.language.phrases["users"].format(thing)
        return f"{owner}' {thing}" if owner.endswith("s") else self.language.phrases["owners"].format(thing, name=owner)

    def _fact(self, subject: str, field: str, value: str, text: str, **more: Any) -> Fact:
        return Fact(
            subject=subject,
            field=field,
            value=value,
            text=sentence_case(text),
            language=self.language.code,
            time=self.turn.time,
            quote=self.quote,
            turns=(self.turn.id,),
            **more,
        )


def withdraws(words: str, fact: Fact) -> bool:
    """Whether these words name the fact's value."""
    return bool(key_set(fact.value)) and key_set(fact.value) <= key_set(words)


def sentence_case(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "。")) else ".")
