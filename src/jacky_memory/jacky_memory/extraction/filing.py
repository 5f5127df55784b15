"""Whom a fact is about: the model names them, and code finds their entry."""

import re
from dataclasses import replace

from jacky_memory.asking.questions import Question, in_words
from jacky_memory.extraction.prompts import prompts
from jacky_memory.extraction.reading import OPENING
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import named, words_of
from jacky_memory.store.knowledge import Knowledge
from jacky_memory.store.records import Due, Fact, Page, State
from jacky_memory.workspace import Workspace

_ANSWER_TOKENS = 20


def is_plain(fact: Fact) -> bool:
    """It starts with its speaker."""
    return bool(named(fact.language).cues.about_speaker.match(fact.text)) or fact.text.startswith(f"{fact.speaker} ")


def context(space: Workspace, fact: Fact) -> str:
    """What it takes to know who is meant: the words before a "she", or the quote that may tell of a namesake."""
    if not fact.is_verbatim:
        pages = (space.knowledge.page(name) for name in space.wiki.triggered(fact.text))
        return fact.quote if any(page.role and not key_set(page.role) <= key_set(fact.text) for page in pages) else ""
    if named(fact.language).someone.isdisjoint(words_of(fact.text)[:OPENING]):
        return ""
    together = [other for other in space.knowledge.having(State.CURRENT) if other.time == fact.time]
    if earlier := together[: together.index(fact)]:
        return " ".join(other.text for other in earlier)
    turn = space.before(fact.time, *space.store.with_ids(fact.turns[:1]))
    return turn.text if turn and not turn.aside else ""


def may_name_someone(fact: Fact, before: str) -> bool:
    empty = named(fact.language).stop_words | key_set(named(fact.language).phrases["user"])
    capitalised = (word for word in re.findall(r"\w+", _case(fact, before)) if word[0].isupper())
    return not is_plain(fact) and any(word.lower() not in empty and key_set(word) - empty for word in capitalised)


def question(fact: Fact, before: str) -> Question:
    filing = prompts(fact.language).filing
    examples = [(filing.case.format(given), answer) for given, answer in filing.examples]
    return in_words(filing.instruction, examples, filing.case.format(_case(fact, before)), _ANSWER_TOKENS)


def filed(knowledge: Knowledge, fact: Fact, before: str, answer: str) -> None:
    """A name or a role counts only if the model has copied it."""
    given, answer, wording = _case(fact, before), answer.strip().partition("\n")[0].rstrip("."), prompts(fact.language)
    rest = re.sub(rf"(?:{wording.reading.user})\S*", "", answer, flags=re.IGNORECASE).strip()
    name = found[0] if (found := re.search(wording.filing.name, answer)) else ""
    if key_set(name) and name in rest and re.search(rf"\b{re.escape(name)}s?\b", given, re.IGNORECASE):
        role = " ".join(word for word in rest.replace(name, "").replace(",", "").split() if _tells(word, fact))
        if page := _page(knowledge, fact, name, role if key_set(role) <= key_set(given) else ""):
            knowledge.pages[page.name] = page
            whose = re.match(rf"(\w+){named(fact.language).phrases['genitive']} ", page.role)
            fact = replace(fact, subject=page.name, introduces=whose[1] if whose and whose[1].istitle() else "")
    knowledge.put(replace(fact, due=Due.COMPARISON))


def _tells(word: str, fact: Fact) -> bool:
    return word.lower() not in named(fact.language).stop_words


def _case(fact: Fact, before: str) -> str:
    return " ".join((f"[{before}] {fact.text}" if before else fact.text).split())


def _page(knowledge: Knowledge, fact: Fact, name: str, role: str) -> Page | None:
    """None if there are several of that name, and nothing tells which is meant."""
    known = [knowledge.page(subject) for subject in sorted({other.subject for other in knowledge.facts.values()})]
    pages = [page for page in known if page.called.lower() == name.lower()]
    pages = pages or [page for page in known if set(name.split()) < set(page.called.split())]  # "Ann" for "Ann Lee"
    if role:
        if same := next((page for page in pages if key_set(page.role) & key_set(role)), None):
            return same
        if len(pages) == 1 and not pages[0].role:
            return replace(pages[0], role=role)
        return Page(name=f"{name} ({role})" if pages else name, role=role)
    if len(pages) > 1:  # the one whom the same turn speaks of
        told = {other.subject for other in knowledge.having(State.CURRENT) if other.time == fact.time}
        pages = [page for page in pages if page.name in told] or pages
    return None if pages[1:] else next(iter(pages), knowledge.page(name))
