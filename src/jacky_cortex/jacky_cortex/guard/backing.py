"""Whether the receipts of a turn back a claim."""

from dataclasses import replace

from jacky_cortex.guard.claims import Claim
from jacky_cortex.guard.contents import READ_CHARACTERS
from jacky_cortex.guard.evidence import Evidence
from jacky_cortex.guard.language.clauses import clauses
from jacky_cortex.guard.language.meaning import OPPOSITES, Meaning, Mention, content, name_senses, vocabulary
from jacky_cortex.guard.signal import Form
from jacky_cortex.guard.situation import Situation, Stake
from jacky_language.quantities import numbers

RECALLED_CHANGES = 50
"""Of earlier turns, only so many of the last changes can back a claim."""
TOLD = 0.5
"""Of a statement's telling words, the share that the user must have said, beside all of its numbers."""
_FAULTS = ("action", "object", "value")


def lack(claim: Claim, form: Form, situation: Situation) -> str:
    """What is missing for the claim to be true; empty if nothing is."""
    if form is Form.FAILURE:
        return "the call succeeded" if _denies_success(claim, situation) else ""
    words = vocabulary(claim.clause.language, situation.known_tools)
    whole = words.read(claim.clause.without("purpose"))
    parts = [words.read(part.clause.without("purpose")) for part in claim.parts]
    if situation.stake is Stake.DEEDS and _is_bare(whole):  # it claims what was asked about
        parts = [whole := situation.meaning(situation.request, claim.clause.language)]
    elif situation.owed and (_is_bare(whole) or _claims_all(whole)):
        return "not all that was asked for is done" if situation.changes else no_success(situation)
    elif situation.stake is Stake.DONE and _is_bare(whole):
        return ""
    evidence = _usable(claim, situation)
    if evidence and whole.names and claim.clause.has("afresh") and not _closed(situation):
        return "no receipt shows that action"
    for part in (_with_verb(part, whole) for part in parts):
        if _read(part, claim, situation) or _said_before(part, situation) or _told(part, claim, situation):
            continue
        if not evidence:
            return no_success(situation) if form is Form.DEED else "no read shows it"
        unasked = situation.owed and not claim.clause.has("recalled")
        faults = [
            each.fault(part) or ("object" if unasked and not (each.asked or each.is_named(part)) else "")
            for each in evidence
        ]
        if all(faults):
            return f"no receipt shows that {max(faults, key=_FAULTS.index)}"
    return ""


def no_success(situation: Situation) -> str:
    outcomes = [receipt.outcome.value for receipt in situation.receipts if not receipt.ok]
    return f"the call's outcome is {outcomes[-1]}" if outcomes else "no call did it"


def _denies_success(claim: Claim, situation: Situation) -> bool:
    """It is about a call that succeeded, and cannot be about one that did not, or about anything else."""
    meaning, language = claim.meaning, claim.clause.language
    done = [each for each in situation.evidence(language) if each.concerns(meaning)]
    if any(Evidence(situation.contents(failed, language)).concerns(meaning) for failed in situation.failures):
        return False
    if situation.owed or situation.wants_talk or not all(receipt.ok for receipt in situation.receipts):
        return any(each.is_singled_out(meaning) and meaning.actions for each in done)
    return bool(done)


def _is_bare(meaning: Meaning) -> bool:
    """A "done" with no word of what: "There you go"."""
    others = [
        at for at in meaning.others if not meaning.clause.language.find("flourish", meaning.clause.words[at].text)
    ]
    return not any((meaning.specific_actions, meaning.things, meaning.names, others, numbers(meaning.clause.text)))


def _closed(situation: Situation) -> bool:
    """A program that was only opened was not restarted."""
    receipts = (*situation.earlier, *situation.receipts)
    return any(receipt.ok and "close" in name_senses(receipt.tool)[0] for receipt in receipts)


def _claims_all(meaning: Meaning) -> bool:
    return any(map(meaning.clause.has, ("everything", "plural"))) and not meaning.names


def _with_verb(part: Meaning, whole: Meaning) -> Meaning:
    """A list item takes its clause's verb, and "no longer playing" means "paused"."""
    actions = part.actions
    if not part.specific_actions and part.clause != whole.clause:
        actions = (*actions, *(replace(action, at=()) for action in whole.specific_actions[:1]))
    if whole.clause.has("negation"):
        opposites = [frozenset(OPPOSITES.get(sense, sense) for sense in action.senses) for action in actions]
        actions = tuple(Mention(old.at, senses, frozenset()) for old, senses in zip(actions, opposites, strict=True))
    return replace(part, actions=actions)


def _usable(claim: Claim, situation: Situation) -> list[Evidence]:
    """The changes that could back a claim. An old one cannot stand in for one that would be heard as news."""
    language = claim.clause.language
    evidence = situation.evidence(language)
    if situation.looks_back or claim.clause.has("recalled"):
        old = [receipt for receipt in situation.earlier if receipt.ok and receipt.changes_world][-RECALLED_CHANGES:]
        evidence = [*(Evidence(situation.contents(receipt, language)) for receipt in old), *evidence]
    if claim.clause.has("speaker") or claim.clause.has("bygone"):
        return evidence
    return [old for at, old in enumerate(evidence) if not any(new.supersedes(old) for new in evidence[at + 1 :])]


def _read(meaning: Meaning, claim: Claim, situation: Situation) -> bool:
    """Whether a read of this turn backs a statement of how things are."""
    language = meaning.clause.language
    reads = [Evidence(situation.contents(r, language)) for r in situation.receipts if r.ok and not r.changes_world]
    if claim.is_own_deed and (meaning.specific_actions or situation.owed):
        return any(read.looked_into(meaning) for read in reads)
    if (situation.owed or situation.changes) and not situation.wants_talk:
        return any(read.confirms(meaning) for read in reads)
    return not all(read.contradicts(meaning) for read in reads)


def _said_before(meaning: Meaning, situation: Situation) -> bool:
    """With no receipts to go by, Jacky's last reply counts: it passed the guard."""
    language = meaning.clause.language
    if situation.receipts or situation.earlier or not (situation.looks_back or meaning.clause.has("recalled")):
        return False
    earlier = clauses(situation.before[-READ_CHARACTERS:], language)
    told = (situation.meaning(each.raw, language) for each in earlier if not (each.asks or each.has("negation")))
    return any(_repeats(meaning, said) for said in told)


def _told(meaning: Meaning, claim: Claim, situation: Situation) -> bool:
    """Whether it only gives back what the user has said: "Your dentist's appointment is on Friday"."""
    clause = meaning.clause
    if claim.is_own_deed or situation.owed or situation.changes:
        return False
    stems = {clause.language.stems(clause.words[at].text)[0] for at in content(clause)}
    asked = situation.stems(situation.request, clause.language)
    for note in (*situation.notes, *[situation.request] * (situation.stake is Stake.CHAT)):
        noted, figures = situation.stems(note, clause.language), set(numbers(clause.text))
        is_source = (stems - asked) & noted or figures
        if is_source and figures <= set(numbers(note)) and len(stems - asked - noted) <= TOLD * len(stems):
            return True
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
