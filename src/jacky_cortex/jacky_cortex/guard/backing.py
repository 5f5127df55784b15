"""Whether the receipts of a turn back a claim."""

from dataclasses import replace

from jacky_cortex.guard.claims import Claim, Form
from jacky_cortex.guard.evidence import Evidence
from jacky_cortex.guard.language.clauses import words_of
from jacky_cortex.guard.language.meaning import OPPOSITES, Meaning, Mention, name_senses, vocabulary
from jacky_cortex.guard.situation import READ_CHARACTERS, Situation, Stake
from jacky_language.quantities import numbers

RECALLED_CHANGES = 50
"""Of earlier turns, only so many of the last changes can back a claim."""
_FAULTS = ("action", "object", "value")


def lack(claim: Claim, situation: Situation) -> str:
    """What is missing for the claim to be true; empty if nothing is."""
    language = claim.clause.language
    words = vocabulary(language, situation.known_tools)
    whole = words.read(claim.clause.without("purpose"))
    parts = [words.read(part.clause.without("purpose")) for part in claim.parts]
    bare = not (whole.specific_actions or whole.things or whole.names or whole.others or numbers(whole.clause.text))
    if situation.stake is Stake.RECALLED and (bare or claim.form is Form.DONE):  # it claims what was asked about
        whole = words.read(
            words_of(situation.request[:READ_CHARACTERS], language).without("courtesy").without("asking_jacky")
        )
        parts = [whole]
    elif situation.owed and (bare or claim.form is Form.DONE or _claims_all(whole)):
        return "not all that was asked for is done" if situation.changes else no_success(situation)
    elif situation.changes and claim.form is Form.DONE and not whole.specific_actions:
        return ""
    if _vows_to_remember(claim, situation):
        return no_success(situation)
    evidence = _usable(claim, situation)
    if evidence and whole.names and claim.clause.has("afresh") and not _closed(situation):
        return "no receipt shows that action"
    for part in parts:
        part = _with_verb(part, whole)
        if _read(part, claim, situation) or _said_before(part, claim, situation):
            continue
        if not evidence:
            return no_success(situation)
        unasked = situation.owed and not claim.clause.has("recalled")
        faults = [
            each.fault(part) or ("object" if unasked and not (each.asked or each.is_named(part)) else "")
            for each in evidence
        ]
        if all(faults):
            return f"no receipt shows that {max(faults, key=_FAULTS.index)}"
    return ""


def _vows_to_remember(claim: Claim, situation: Situation) -> bool:
    """ "I'll remember that" is about what the user has just said, so nothing that was kept earlier backs it."""
    remembers = any("remember" in action.senses for action in claim.meaning.actions)
    if situation.changes or situation.asks or not (remembers or claim.clause.has("never_forgets")):
        return False
    return claim.form is Form.PROMISE or (situation.only_remarks and not claim.clause.has("recalled"))


def _closed(situation: Situation) -> bool:
    """A program that was only opened was not restarted."""
    receipts = (*situation.earlier, *situation.receipts)
    return any(receipt.ok and "close" in name_senses(receipt.tool)[0] for receipt in receipts)


def _claims_all(meaning: Meaning) -> bool:
    return any(map(meaning.clause.has, ("as_asked", "everything", "plural"))) and not meaning.names


def _with_verb(part: Meaning, whole: Meaning) -> Meaning:
    """A list item takes its clause's verb, and "no longer playing" means "paused"."""
    actions = part.actions
    if not part.specific_actions and part.clause != whole.clause:
        actions = (*actions, *(replace(action, at=()) for action in whole.specific_actions[:1]))
    if whole.clause.has("never_forgets"):
        actions = tuple(Mention(old.at, frozenset({"remember", "write", "timer"}), frozenset()) for old in actions)
    elif whole.clause.has("changed"):
        opposites = [frozenset(OPPOSITES.get(sense, sense) for sense in action.senses) for action in actions]
        actions = tuple(Mention(old.at, senses, frozenset()) for old, senses in zip(actions, opposites, strict=True))
    return replace(part, actions=actions)


def no_success(situation: Situation) -> str:
    outcomes = [receipt.outcome.value for receipt in situation.receipts if not receipt.ok]
    return f"the call's outcome is {outcomes[-1]}" if outcomes else "no call did it"


def _usable(claim: Claim, situation: Situation) -> list[Evidence]:
    """The changes that could back a claim. An old one cannot stand in for one that is asked for now."""
    language = claim.clause.language
    evidence = situation.evidence(language)
    if not (situation.owed or situation.agreed or situation.changes) or claim.clause.has("recalled"):
        old = [receipt for receipt in situation.earlier if receipt.ok and receipt.changes_world][-RECALLED_CHANGES:]
        evidence = [*(Evidence(situation.contents(receipt, language)) for receipt in old), *evidence]
    if not (claim.form is Form.DEED or claim.clause.has("bygone")):
        evidence = [
            old for at, old in enumerate(evidence) if not any(new.supersedes(old) for new in evidence[at + 1 :])
        ]
    if situation.changes or situation.looks_back or claim.clause.has("recalled"):
        return evidence
    # Out of the blue, "I've set the timer" is heard as news: the request may have been one that was not understood.
    return [old for old in evidence if old.is_singled_out(claim.meaning)]


def _read(meaning: Meaning, claim: Claim, situation: Situation) -> bool:
    """Whether a read backs a statement of how things are."""
    receipts = situation.receipts or ([] if situation.owed else situation.earlier[-1:])
    reads = [Evidence(situation.contents(r, meaning.clause.language)) for r in receipts if r.ok and not r.changes_world]
    if claim.form in (Form.DEED, Form.PROMISE, Form.DONE):
        return claim.form is Form.DEED and any(read.looked_into(meaning) for read in reads)
    if situation.owed or situation.changes:
        asked_too = situation.asks and not situation.owed
        return any(read.confirms(meaning) or (asked_too and not read.contradicts(meaning)) for read in reads)
    changed = claim.form is Form.REPORT and meaning.clause.has("was_done")
    return bool(reads) and not changed and not all(read.contradicts(meaning) for read in reads)


def _said_before(meaning: Meaning, claim: Claim, situation: Situation) -> bool:
    """With no receipts to go by, Jacky's last reply counts: it passed the guard."""
    if situation.receipts or situation.earlier or (situation.owed and not claim.clause.has("recalled")):
        return False
    for said in situation.said_before(meaning.clause.language):
        if said.form not in (Form.HARMLESS, Form.UNKNOWN) and _repeats(meaning, said.meaning):
            return not situation.agreed or bool(meaning.specific_actions)
    return False


def _repeats(meaning: Meaning, said: Meaning) -> bool:
    language = meaning.clause.language
    senses = {sense for mention in (*said.actions, *said.things, *said.names) for sense in mention.senses}
    stems = {language.stems(word.text) for word in said.clause.words}
    return (
        all(
            mention.senses & senses
            for mention in (*meaning.specific_actions, *meaning.things, *meaning.names)
            if mention.senses
        )
        and all(language.stems(meaning.clause.words[at].text) in stems for at in meaning.others)
        and set(numbers(meaning.clause.text)) <= set(numbers(said.clause.text))
    )
