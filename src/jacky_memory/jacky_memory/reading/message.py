"""One turn while it is being read, and how its facts are worded."""

from typing import Any

from jacky_memory.language.clauses import sentence_case
from jacky_memory.language.lexicon import Language, language_of, words_of
from jacky_memory.reading.discourse import Discourse
from jacky_memory.store.records import USER, Episode, Fact

SHORT_ANSWER = 5  # words


class Message:
    def __init__(self, discourse: Discourse, turn: Episode) -> None:
        self.discourse = discourse
        self.turn = turn
        self.language: Language = language_of(turn.text)
        if not self.language.knows(words_of(turn.text)):
            self.language = language_of(discourse.before)
        self.grammar = self.language.grammar
        self.corrects = bool(self.grammar.change.search(turn.text))
        self.quote = ""
        self.adds_only = False  # a bare answer is too easily misread to supersede anything unasked
        self.old = ""  # words for a value that this message withdraws
        self.subjects: list[str] = []

    def owners(self, written: str) -> list[str]:
        return self.discourse.owner(written, self.turn.speaker, self.language)[:1]

    def said(self, subject: str, rest: str, article: str) -> str:
        """The clause with its subject named, in the third person."""
        speaker = self.turn.speaker
        name = self.language.phrases["user"] if speaker == USER else speaker
        for old, new in self.language.rewrites("speaker"):
            rest = old.sub(new, rest)
        rest = rest.replace("{owner} ", self.owned(speaker, "")).replace("{name}", name)
        if rest.startswith("'s "):
            verb = self.language.verb.search(rest, 4)
            cut = verb.start() if verb else len(rest)
            return f"{self.owned(subject, rest[3:cut].strip())} {rest[cut:]}"
        if subject == speaker or len(self.subjects) > 1:
            rest = self.language.rewrite("third_person", rest)
        return f"{article} {name if subject == speaker else subject} {rest}".strip()

    def owned(self, owner: str, thing: str) -> str:
        if owner == USER:
            return self.language.phrases["users"].format(thing)
        return f"{owner}' {thing}" if owner.endswith("s") else self.language.phrases["owners"].format(thing, name=owner)

    def fact(self, subject: str, field: str, value: str, text: str, **more: Any) -> Fact:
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
