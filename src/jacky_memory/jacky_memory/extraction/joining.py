"""Digests: an entry's summary, and shorter lines for a fact list that has grown too long."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from jacky_memory.asking.questions import Question, in_words
from jacky_memory.extraction.checks import keeps_all
from jacky_memory.extraction.prompts import prompts
from jacky_memory.language.lexicon import in_first_person
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import USER, Digest, Fact, Page, State

GROUP = 3  # facts
_ANSWER_TOKENS = 96


def next_group(knowledge: Knowledge, max_facts: int) -> list[Fact]:
    """Empty if there is nothing to join. A sentence in somebody's own words is left as it is."""
    current = sorted(knowledge.having(State.CURRENT), key=lambda fact: fact.subject)
    for name, facts in ((name, list(facts)) for name, facts in groupby(current, key=lambda fact: fact.subject)):
        digests = knowledge.digests(name) if len(facts) >= GROUP else []
        lines = len(facts) - sum(len(digest.facts) - 1 for digest in digests if digest.text)
        if lines > max_facts if name == USER else not digests:
            taken = {key for digest in digests for key in digest.facts}
            alike: dict[tuple[str, str], list[Fact]] = {}
            for fact in facts:
                if fact.id not in taken and not fact.asked and _is_of(fact, knowledge.page(name)):
                    alike.setdefault((fact.language, fact.category if name == USER else ""), []).append(fact)
            if group := next((group for group in alike.values() if len(group) >= GROUP), None):
                return group[:GROUP]
    return []


def question(facts: Sequence[Fact]) -> Question:
    joining = prompts(facts[0].language).joining
    return in_words(joining.instruction, joining.examples, _given(facts), _ANSWER_TOKENS)


def joined(knowledge: Knowledge, facts: Sequence[Fact], answer: str) -> None:
    """The facts stay. A sentence that fails the check is noted as empty, so that it is not asked for again."""
    text, given, page = " ".join(answer.split()), _given(facts), knowledge.page(facts[0].subject)
    holds = len(text) < len(given) and keeps_all(text, given, facts[0].language)
    digest = Digest(tuple(fact.id for fact in facts), text if holds else "")
    knowledge.pages[page.name] = replace(page, digests=(*knowledge.digests(page.name), digest))


def _is_of(fact: Fact, page: Page) -> bool:
    """Joined to "Tom is six", "The user hid Tom's present" would have Tom hide it."""
    is_subject = page.name == USER or re.search(rf"\b{re.escape(page.called)}\b(?!['’])", fact.text)
    return bool(is_subject) and not in_first_person(fact.text)


def _given(facts: Sequence[Fact]) -> str:
    return " ".join(fact.text for fact in facts)
