"""What extraction does next. Memory's worker uses it, and all that is left to do is on disk."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from jacky_common.files import forgetting
from jacky_memory import settings
from jacky_memory.asking.questions import Errand, Question
from jacky_memory.extraction import comparing, filing, joining
from jacky_memory.extraction.comparing import Comparison, Pair
from jacky_memory.extraction.reading import MAX_CONTEXT, Case
from jacky_memory.language.sorting import Kind
from jacky_memory.memory import Memory
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import Due, Episode, Fact, Unread
from jacky_memory.workspace import Workspace

Step = Errand | bool
"""True for one that needed no model, and false if there was nothing to do."""


class Errands:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._compared: dict[Pair, Comparison] = {}
        """Of the fact that is being compared, with each rival."""

    def next(self) -> Step:
        """A fact is finished before the next turn is read, so that a correction meets what it corrects."""
        for space in self._memory.in_use():
            due = [fact for fact in space.knowledge.facts.values() if fact.due]
            if fact := next((fact for fact in due if fact.due is not Due.COMPARISON), next(iter(due), None)):
                return self._compare(space, fact) if fact.due is Due.COMPARISON else self._file(space, fact)
            if self._memory.is_due(space):
                for number, turn in space.store.unread(Unread.RECORDED, 1).items():
                    return self._read(space, number, turn)
                self._memory.hurried.discard(space.name)
                if group := self._group(space):
                    return self._change(
                        space, group, joining.question(group), lambda k, said: joining.joined(k, group, said)
                    )
        self._compared.clear()  # it may have the words of a fact that was forgotten meanwhile
        return False

    def _group(self, space: Workspace) -> list[Fact]:
        return joining.next_group(space.knowledge, self._memory.settings[settings.MAX_FACTS])

    def _read(self, space: Workspace, number: int, turn: Episode) -> Step:
        case = Case(turn, space.before(turn.time, number))
        if (kind := case.kind(space.sorter)) is not Kind.LIFE:
            space.commit(space.knowledge, lambda: space.store.mark_read([number], aside=kind is Kind.ASIDE))
            return True

        def settle(answer: str) -> None:
            knowledge = space.knowledge.copy()
            for fact in case.facts(answer, space.sorter):
                knowledge.add(fact)
            space.commit(knowledge, lambda: space.store.mark_read([number], tells=case.tells(answer)))

        return self._errand(space, case.question(), settle)

    def _file(self, space: Workspace, fact: Fact) -> Step:
        before = filing.context(space, fact)[-MAX_CONTEXT:]
        if not filing.may_name_someone(fact, before):
            return self._put(space, replace(fact, due=Due.COMPARISON))
        question = filing.question(fact, before)
        return self._change(space, [fact], question, lambda k, said: filing.filed(k, fact, before, said))

    def _compare(self, space: Workspace, fact: Fact) -> Step:
        pairs = [comparing.in_order(fact, rival) for rival in comparing.rivals(space, fact)]
        for old, new in pairs:
            fresh = Comparison(space.wiki.worded(old), space.wiki.worded(new), new.language)
            if not (comparison := self._compared.get((old, new), fresh)).is_over:
                return self._errand(space, comparison.question(), partial(self._weigh, (old, new), comparison))
        knowledge = space.knowledge.copy()
        knowledge.put(replace(fact, due=Due.NOTHING))
        for old, new in comparing.outdated({pair: self._compared[pair] for pair in pairs}):
            knowledge.supersede(old, new)
        self._compared.clear()
        space.commit(knowledge)
        return True

    def _weigh(self, pair: Pair, comparison: Comparison, answer: str) -> None:
        self._compared[pair] = comparison.answered(answer)

    def _put(self, space: Workspace, fact: Fact) -> bool:
        knowledge = space.knowledge.copy()
        knowledge.put(fact)
        space.commit(knowledge)
        return True

    def _change(
        self, space: Workspace, facts: Sequence[Fact], question: Question, change: Callable[[Knowledge, str], None]
    ) -> Errand:
        """The answer is dropped if one of these facts has been edited meanwhile."""

        def settle(answer: str) -> None:
            if all(space.knowledge.facts.get(fact.id) == fact for fact in facts):
                change(knowledge := space.knowledge.copy(), answer)
                space.commit(knowledge)

        return self._errand(space, question, settle)

    def _errand(self, space: Workspace, question: Question, settle: Callable[[str], None]) -> Errand:
        epoch = forgetting.epoch(space.name)
        return Errand(
            question, lambda: space in self._memory.in_use() and epoch == forgetting.epoch(space.name), settle
        )
