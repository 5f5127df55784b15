"""One turn's facts: the question to the model, and what code keeps of its answer."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from jacky_language.dates import absolute
from jacky_language.sentences import sentences
from jacky_language.words import listed, plain
from jacky_memory.asking.questions import Question, in_words
from jacky_memory.extraction.checks import has_details, is_grounded, negations
from jacky_memory.extraction.prompts import prompts
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import in_first_person, language_of, named, words_of
from jacky_memory.language.sorting import PASSING, Kind, Sorter
from jacky_memory.store.records import ASSISTANTS, USER, Due, Episode, Fact

MAX_READ, MAX_CONTEXT = 1_000, 240  # characters of a turn, and of the one before it
SHORT = 6  # words, of a turn that may be a bare answer or a bare correction
OPENING = 3  # words, among which a "she" means someone of the turn before
_ANSWER_TOKENS = 120


@dataclass(frozen=True)
class Case:
    turn: Episode
    before: Episode | None = None
    """In the same conversation."""

    @cached_property
    def words(self) -> str:
        return self.turn.text[:MAX_READ]

    @cached_property
    def language(self) -> str:
        return language_of(
            f"{self.words} {self.before.words[-MAX_CONTEXT:]}" if self._is_short and self.before else self.words
        ).code

    def kind(self, sorter: Sorter) -> Kind:
        """Only a turn of the kind `LIFE` is worth the model's time."""
        if self.turn.speaker.lower() in ASSISTANTS:
            return Kind.CHAT
        kind = sorter.kind(self.words)
        if kind is not Kind.ASIDE and not self._statements:
            return Kind.CHAT
        return Kind.LIFE if kind is Kind.CHAT and self._answered else kind

    def question(self) -> Question:
        reading = prompts(self.language).reading
        said = " ".join((f"[{self._context}] {self.words}" if self._context else self.words).split())
        examples = [(reading.case.format(given), notes) for given, notes in reading.examples]
        return in_words(reading.instruction, examples, reading.case.format(said), _ANSWER_TOKENS)

    def facts(self, answer: str, sorter: Sorter) -> Iterator[Fact]:
        """The speaker's own words stand in for a note that fails the checks, and for details that no note has."""
        quoted = {line: quote for line in map(str.strip, answer.splitlines()) if (quote := self._quote(line))}
        lasting = {line: category for line in quoted if (category := sorter.category(line)) != PASSING}
        passed = {line: quoted[line] for line in lasting if self._passes(line)}
        for line, quote in passed.items():
            yield self._fact(absolute(self._named(line), self.turn.time.date(), self.language), quote, lasting[line])
        own_words = {
            quoted[line]: category
            for line, category in lasting.items()
            if quoted[line] not in passed.values() or self._has_more(line, passed)
        }
        if lasting:
            left_out = {words: sorter.category(words) for words in self._left_out(passed)}
            own_words |= {words: category for words, category in left_out.items() if category != PASSING}
        for words, category in own_words.items() if not self._is_short else ():
            if [other for other in own_words if words in other] == [words]:
                yield self._fact(words, words, category)

    def tells(self, answer: str) -> bool:
        """Whether it is about the user, or the model found anything of their life in it, lasting or not."""
        is_noted = any(map(self._quote, answer.splitlines()))
        return self.turn.speaker == USER and (is_noted or in_first_person(self.words))

    def _has_more(self, line: str, passed: Mapping[str, str]) -> bool:
        said = " ".join(word for word in line.split() if key_set(word) <= key_set(self.words))
        return has_details(said, " ".join(passed), self.language)

    def _left_out(self, passed: Mapping[str, str]) -> Iterator[str]:
        """Each sentence with details that no note is from. It says little without the one before it."""
        for before, sentence in pairwise(["", *self._statements]):
            is_noted = any(sentence in quote for quote in passed.values())
            if not is_noted and has_details(sentence, " ".join(passed), self.language):
                yield self._span([before, sentence] if before else [sentence])

    @property
    def _is_short(self) -> bool:
        return len(self.words.split()) <= SHORT

    @cached_property
    def _statements(self) -> list[str]:
        said = map(str.strip, sentences(self.words, self.language))
        return [sentence for sentence in said if not sentence.endswith("?")]

    @cached_property
    def _answered(self) -> str:
        """The question that a short turn follows. No other words of Jacky's are shown, lest they become facts."""
        last = sentences(self.before.reply[-MAX_CONTEXT:], self.language)[-1:] if self.before else []
        return "".join(asked.strip() for asked in last if self._is_short and asked.rstrip().endswith("?"))

    @cached_property
    def _context(self) -> str:
        """Only where the turn needs it: a small model writes the context down again."""
        before = self.before
        opening = [*words_of(self._answered), *words_of(self.words)[:OPENING]]
        points_back = not named(self.language).someone.isdisjoint(opening)
        is_own = before and before.speaker == self.turn.speaker and not before.aside
        earlier = before.text[-MAX_CONTEXT:] if before and is_own and (points_back or self._is_short) else ""
        if self._answered:
            return f"{earlier if points_back else ''} Jacky: {self._answered}".strip()
        return earlier

    def _quote(self, line: str) -> str:
        """The sentences that the line has its words from; empty if it has none of this turn's own."""
        keys = key_set(line)
        if self._answered and not key_set(self.words) & keys:  # a yes or a no
            agrees = plain(self.words).partition(" ")[0] in listed("no" if negations(line) else "yes")
            return self.words if agrees and keys & key_set(self._answered) else ""
        own, earlier = keys & key_set(self.words), keys & key_set(self._context)
        if not own or (own <= earlier and own != earlier):
            return ""
        best = sorted(self._statements, key=lambda sentence: -len(keys & key_set(sentence)))
        used, covered = [], frozenset[str]()
        for sentence in best:
            if new := keys & key_set(sentence) - covered:
                used.append(sentence)
                covered |= new
        return self._span(used)

    def _span(self, said: Sequence[str]) -> str:
        places = [(at := self.words.find(sentence), at + len(sentence)) for sentence in said]
        return self.words[min(places)[0] : max(places)[1]] if places else ""

    def _passes(self, line: str) -> bool:
        is_sentence = line.endswith((".", "!")) and len(line.split()) > 1
        return is_sentence and is_grounded(line, f"{self._context} {self.words}", self.language)

    def _named(self, line: str) -> str:
        """To the model every speaker is "the user"."""
        user = re.compile(prompts(self.language).reading.user, re.IGNORECASE)
        is_other = self.turn.speaker != USER and not user.search(self.words)
        return user.sub(lambda _: self.turn.speaker, line) if is_other else line

    def _fact(self, text: str, quote: str, category: str) -> Fact:
        turn = self.turn
        return Fact(
            subject=turn.speaker,
            text=text,
            language=self.language,
            time=turn.time,
            category=category,
            quote=quote,
            turns=(turn.id,),
            source=turn.source,
            speaker=turn.speaker,
            due=Due.FILING,
        )
