"""What the tools in the catalog do."""

from collections.abc import Sequence

from jacky_common.tools import Call, Outcome, Receipt, Tool, Withheld
from jacky_common.wordings import Meant, Origin, Wording
from jacky_memory import catalog
from jacky_memory.forgetting.erasure import Loss
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of, languages, named
from jacky_memory.memory import Memory, as_refusals
from jacky_memory.recall.memories import CEILING, memories
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import new_id
from jacky_memory.wordings.phrasebook import MAX_LESSONS, Item

_SPOKEN_SENTENCES = 3
_NAMED_FACTS = 8


def on_offer(memory: Memory) -> Sequence[Tool]:
    """While memory is off, `remember` stays to say so, and `forget` to erase what was kept before."""
    return catalog.TOOLS if memory.on else (catalog.REMEMBER, catalog.FORGET)


def withheld(memory: Memory) -> Sequence[Withheld]:
    reasons = {code: language.phrases["off"] for code, language in languages().items()}
    return [Withheld(tool, reasons) for tool in catalog.TOOLS if tool not in on_offer(memory)]


def perform(memory: Memory, call: Call) -> Receipt:
    names = (tool.name for tool in catalog.TOOLS)
    action = dict(zip(names, (_remember, _search, _forget, _learn, _unlearn), strict=True))[call.tool]
    try:
        with as_refusals():
            return action(memory, call)
    except Refusal as refusal:
        phrase = {Code.OFF: "off", Code.NOT_FOUND: "nothing_found"}.get(refusal.code, "failed")
        return call.receipt(Outcome.FAILED, _phrase(call, phrase).format(refusal))


def _phrase(call: Call, key: str) -> str:
    return named(call.language).phrases[key]


def _remember(memory: Memory, call: Call) -> Receipt:
    memory.writable(call.workspace)
    if (words := call.arguments["fact"].strip()).endswith("?") or not key_set(words):
        return call.receipt(Outcome.FAILED, _phrase(call, "nothing_to_remember"))
    facts = memory.remember(call.workspace, words)
    return call.receipt(Outcome.SUCCEEDED, _phrase(call, "remembered"), facts=[fact.text for fact in facts])


def _learn(memory: Memory, call: Call) -> Receipt:
    book, words, means = memory.writable(call.workspace).phrasebook, call.arguments["words"], call.arguments["means"]
    if sum(item.wording.origin is Origin.TAUGHT for item in book.items) >= MAX_LESSONS:
        raise Refusal(f"It holds {MAX_LESSONS:,} taught wordings, which is the limit.")
    calls = tuple(Meant(**each) for each in call.arguments["calls"])
    wording = Wording(id=new_id("wording"), words=words, calls=calls, means=means)
    book.add([Item(wording=wording, time=memory.clock())])
    receipt = call.receipt(Outcome.SUCCEEDED, _phrase(call, "learned").format(words, means.rstrip(".!?")))
    return receipt.undone_by(catalog.UNLEARN.name, id=wording.id)


def _unlearn(memory: Memory, call: Call) -> Receipt:
    if not memory.writable(call.workspace).phrasebook.remove(call.arguments["id"]):
        return call.receipt(Outcome.FAILED, _phrase(call, "nothing_found"))
    return call.receipt(Outcome.SUCCEEDED, _phrase(call, "unlearned"))


def _search(memory: Memory, call: Call) -> Receipt:
    space = memory.readable(call.workspace)
    found = memories(space, call.arguments["query"], CEILING)[:_SPOKEN_SENTENCES]
    return call.receipt(Outcome.SUCCEEDED, " ".join(found) or _phrase(call, "nothing_found"), found=len(found))


def _forget(memory: Memory, call: Call) -> Receipt:
    """Only one fact goes without a question."""
    words = call.arguments["about"]
    cues = language_of(words).cues
    if cues.everything.match(words) and cues.total.search(words):
        if not call.confirmed:
            return call.receipt(Outcome.UNCONFIRMED, _phrase(call, "confirm_all"))
        erased = memory.forget(call.workspace, everything=True)
        return call.receipt(Outcome.SUCCEEDED, _phrase(call, "forgot_all"), **vars(erased))
    loss = memory.loss(call.workspace, about=words)
    if loss.needs_yes and not call.confirmed:
        return call.receipt(Outcome.UNCONFIRMED, _phrase(call, "confirm").format(_spoken(loss, call)))
    erased = memory.inspected(call.workspace).forget(loss)
    return call.receipt(
        Outcome.SUCCEEDED, _phrase(call, "forgot" if loss.facts or loss.turns else "cleared"), **vars(erased)
    )


def _spoken(loss: Loss, call: Call) -> str:
    """Each fact by name, as far as an ear can follow, and the rest by number."""
    texts, turns = [fact.text for fact in loss.facts], loss.other_turns
    if not texts:
        texts, turns = [turn.text for turn in turns], []
    counts = {"more": len(texts[_NAMED_FACTS:]), "turns": len(turns), "bags": len(loss.bags)}
    counts["wordings"] = len(loss.wordings)
    named_facts = (text.rstrip(".!?")[:80] for text in texts[:_NAMED_FACTS])
    return "; ".join([*named_facts, *(_phrase(call, key).format(count) for key, count in counts.items() if count)])
