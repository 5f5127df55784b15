"""What the tools in the catalog do.

They go by the user's own words wherever there are some. A model's argument may be translated, invented or planted.
"""

from collections.abc import Sequence
from dataclasses import replace

from jacky_common.tools import Call, Outcome, Receipt, Tool
from jacky_memory import catalog, recall
from jacky_memory.language.clauses import asserted, sentences
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of, named
from jacky_memory.memory import Memory, as_refusals
from jacky_memory.records import MAX_FACT
from jacky_memory.refusals import Code, Refusal, within

_SPOKEN_SENTENCES = 3


def on_offer(memory: Memory) -> Sequence[Tool]:
    """While memory is off, `remember` stays to say so, and `forget` to erase what was kept before."""
    return catalog.TOOLS if memory.on else (catalog.REMEMBER, catalog.FORGET)


def perform(memory: Memory, call: Call) -> Receipt:
    action = {catalog.REMEMBER.name: _remember, catalog.SEARCH.name: _search, catalog.FORGET.name: _forget}[call.tool]
    try:
        with as_refusals():
            return action(memory, call)
    except Refusal as refusal:
        phrase = {Code.OFF: "off", Code.NOT_FOUND: "nothing_found"}.get(refusal.code, "failed")
        return call.receipt(Outcome.FAILED, _phrase(call, phrase).format(refusal))


def _phrase(call: Call, key: str) -> str:
    return named(call.language).phrases[key]


def _remember(memory: Memory, call: Call) -> Receipt:
    space = memory.writable(call.workspace)
    space.catch_up()
    words = call.request or call.arguments["fact"]
    if not _topic(words):  # "Remember that."
        earlier = space.context(space.clock())
        words = earlier[-1].text if earlier else ""
    language = language_of(words)
    if not any(key_set(asserted(sentence, language)) for sentence in sentences(words, language)):
        return call.receipt(Outcome.FAILED, _phrase(call, "nothing_to_remember"))
    facts = space.remember(space.statements(within(MAX_FACT, "fact", words), in_conversation=True))
    return call.receipt(Outcome.SUCCEEDED, _phrase(call, "remembered"), facts=[fact.text for fact in facts])


def _search(memory: Memory, call: Call) -> Receipt:
    space = memory.readable(call.workspace)
    found: list[str] = []
    for query in filter(None, [call.request, call.arguments["query"]]):
        found = found or recall.memories(space, query, recall.CEILING)[:_SPOKEN_SENTENCES]
    return call.receipt(Outcome.SUCCEEDED, " ".join(found) or _phrase(call, "nothing_found"), found=len(found))


def _forget(memory: Memory, call: Call) -> Receipt:
    """Only one fact that the user asked in so many words to forget goes without a question."""
    asked = memory.to_confirm.pop(call.workspace, "")
    if call.confirmed and call.request and not asked:  # memory was restarted since it asked, so it asks again
        call = replace(call, confirmed=False, request="")
    words = (asked if call.confirmed else call.request) or call.arguments["about"]
    if not call.confirmed:
        memory.to_confirm[call.workspace] = words
    grammar = language_of(words).grammar
    if grammar.everything.match(words) and grammar.total.search(words):
        if not call.confirmed:
            return call.receipt(Outcome.UNCONFIRMED, _phrase(call, "confirm_all"))
        erased = memory.forget(call.workspace, everything=True)
        return call.receipt(Outcome.SUCCEEDED, _phrase(call, "forgot_all"), **vars(erased))
    target = memory.target(call.workspace, about=words)
    space = memory.inspected(call.workspace)
    plain = (
        target.facts
        and len(space.texts(target)) == 1
        and not target.name
        and grammar.asks_to_forget.search(call.request)
    )
    if not plain and not call.confirmed:
        what = target.name or "; ".join(text.rstrip(".!?")[:80] for text in space.texts(target)[:_SPOKEN_SENTENCES])
        return call.receipt(Outcome.UNCONFIRMED, _phrase(call, "confirm").format(what))
    return call.receipt(Outcome.SUCCEEDED, _phrase(call, "forgot"), **vars(space.forget(target)))


def _topic(words: str) -> frozenset[str]:
    return key_set(language_of(words).grammar.chatter.sub("", words))
