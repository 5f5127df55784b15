"""Makes a wish of a choice and its values: a call, a question in its place, or the reason that there is none."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from jacky_cortex.phrases import phrases
from jacky_cortex.understanding import questions
from jacky_cortex.understanding.choosing import Choice
from jacky_cortex.understanding.context import Toolbox
from jacky_cortex.understanding.plan import Kind, Value, Wish
from jacky_cortex.understanding.usage import required


@dataclass(frozen=True)
class Wishes:
    """For one part of a request."""

    words: str
    choice: Choice
    toolbox: Toolbox
    language: str

    def of_kind(self, kind: Kind) -> Wish:
        says = phrases(self.language).cannot if kind is Kind.CANNOT else ""
        decided_by, chance = self.choice.decided_by, self.choice.chance
        return Wish(words=self.words, kind=kind, says=says, decided_by=decided_by, confidence=chance)

    def call(self, name: str, given: Mapping[str, Value]) -> Wish:
        """Every call of a plan is made here, so none escapes its permission or lacks a value."""
        tool, refusal = self.toolbox.get(name), self.of_kind(Kind.CANNOT)
        if tool is None:
            return refusal
        if (reasons := self.toolbox.withheld.get(name)) is not None:
            return replace(refusal, tool=name, says=reasons.get(self.language) or refusal.says)
        lacks = next((argument for argument in required(tool) if argument not in given), "")
        return replace(
            self.of_kind(Kind.CHANGE if tool.changes_world else Kind.READ),
            tool=name,
            arguments={argument: each.value for argument, each in given.items()},
            sources={argument: each.source for argument, each in given.items()},
            says=questions.for_value(tool, lacks, self.language) if lacks else "",
            lacks=lacks,
        )

    def doubted(self, wish: Wish) -> Wish:
        """A change that waits for a yes."""
        tool = self.toolbox.get(wish.tool)
        if tool is None or wish.says or wish.kind is not Kind.CHANGE:
            return wish
        return replace(wish, says=questions.for_yes(tool, wish.arguments, self.language))
