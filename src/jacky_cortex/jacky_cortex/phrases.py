"""The prompt's wording and the cortex's own sentences."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jacky_common.languages.phrases import table

NAMED_TOOLS = 8
"""The most added tools that are named in one sentence."""


@dataclass(frozen=True)
class Phrases:
    system: str
    opening: Sequence[Sequence[str]]
    """Made-up exchanges that stand before the real ones, to show the character."""
    self_description: str
    manner: str
    answer_in: str
    cut_off: str
    facts: str
    nothing_else: str
    recall: str
    recall_unknown: str
    recall_general: str
    recall_readiness: float
    """Added to the logit of `recall_unknown`. Where the notes have the answer, its chance depends on the language."""
    recall_never_opens: Sequence[str]
    capitalises_nouns: bool
    """Then a capital tells no name from a translated noun."""
    recall_examples: Sequence[Sequence[str]]
    """Each has some notes, a question, and its answer."""
    user_said: str
    never_told: Sequence[str]
    memories: str
    time: str
    not_done: str
    rest_not_done: str
    cannot: str
    cannot_rest: str
    owners_only: str
    cannot_look_up: str
    """As `system` has it."""
    no_tool: str
    which_half: str
    cannot_teach: str
    unsure_lesson: str
    cannot_undo: str
    cannot_undo_rest: str
    nothing_to_undo: str
    declined: str
    unknown: str
    unreachable: str
    stop_unconfirmed: str
    nothing_to_say: str
    which: str
    on_or_off: str
    off_on: Sequence[str]
    how_much: str
    which_of: str
    did_you_mean: str
    nothing_changed: str
    understood: str
    able: str
    only_chat: str
    added_tools: str
    and_more: str
    abilities: Mapping[str, str]
    tones: Mapping[str, str]

    def can_do(self, tools: Collection[str]) -> str:
        abilities = [words for tool, words in self.abilities.items() if tool in tools]
        return self.able.format(", ".join(abilities)) if abilities else self.only_chat

    def also_has(self, tools: Sequence[str]) -> str:
        names = [tool.replace("_", " ") for tool in tools]
        if len(names) > NAMED_TOOLS + 1:
            names[NAMED_TOOLS:] = [self.and_more.format(len(names) - NAMED_TOOLS)]
        return self.added_tools.format(", ".join(names))


@cache
def phrases(language: str) -> Phrases:
    return Phrases(**table("cortex", language))
