"""The verdict on a sentence: which of its clauses are claims here, and whether receipts back them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from jacky_cortex.guard.claims import Claim, Form, claims
from jacky_cortex.guard.evidence import Evidence
from jacky_cortex.guard.situation import Situation, Stake
from jacky_cortex.language.clauses import Clause, clauses, sentences, words_of
from jacky_cortex.language.lexicon import Language, language_of
from jacky_cortex.language.meaning import FOREIGN, OPPOSITES, Meaning, Mention, content, vocabulary
from jacky_cortex.language.quantities import numbers

MAX_SENTENCE_CHARACTERS = 2000
MAX_REPLY_CHARACTERS = 20_000
_TICKS = "✓✔✅☑👍"
_FAULTS = ("action", "object", "value")


@dataclass(frozen=True)
class Judgement:
    text: str
    held: bool
    reason: str
    """Never holds words of the conversation, so it may be logged."""


def judge_reply(reply: str, situation: Situation) -> list[Judgement]:
    """One judgement a sentence, each made as if the rest had yet to be written."""
    if len(reply) > MAX_REPLY_CHARACTERS:
        return [Judgement(reply, True, f"too long to judge: over {MAX_REPLY_CHARACTERS:,} characters")]
    whole = [reply] if _is_summary(reply, situation) else sentences(reply)
    return [judge(sentence, situation) for sentence in whole]


def overall(judgements: Sequence[Judgement]) -> tuple[bool, str]:
    """Whether any sentence is held, and the reason that says most."""
    held = [judgement for judgement in judgements if judgement.held]
    backed = [judgement for judgement in judgements if judgement.reason != Form.HARMLESS.value]
    return bool(held), next((judgement.reason for judgement in (*held, *backed)), Form.HARMLESS.value)


def judge(sentence: str, situation: Situation) -> Judgement:
    if _is_summary(sentence, situation):
        return Judgement(sentence, False, "the words of a receipt")
    if len(sentence) > MAX_SENTENCE_CHARACTERS:
        return Judgement(sentence, True, f"too long to judge: over {MAX_SENTENCE_CHARACTERS:,} characters")
    language = language_of(sentence, situation.request, situation.before)
    may_quote = not situation.owed or any(receipt.ok and not receipt.changes_world for receipt in situation.receipts)
    words = vocabulary(language, situation.known_tools)
    found = claims(_spelt_out(sentence, language, situation), language, words, may_quote=may_quote)
    reason = Form.HARMLESS.value
    for claim in found:
        if claim.form is Form.HARMLESS and _presumes_success(claim, situation):
            return Judgement(sentence, True, f"takes success for granted, but {_no_success(situation)}")
        if _needs_backing(claim, situation):
            if lack := _lack(claim, situation):
                return Judgement(sentence, True, f"{claim.form.value}, but {lack}")
            reason = "backed by a receipt"
    return Judgement(sentence, False, reason)


def _is_summary(text: str, situation: Situation) -> bool:
    return any(text.strip() == receipt.summary.strip() != "" for receipt in situation.receipts)


def _spelt_out(sentence: str, language: Language, situation: Situation) -> str:
    """A tick says "done", and so does a bare "yes" to "did you do it?"."""
    parts = clauses(sentence, language)
    confirms = situation.request_has("asks_about_deeds") and parts and all(part.has("affirmation") for part in parts)
    ticked = situation.owed and any(tick in sentence for tick in _TICKS)
    return f"{sentence}\n{language.done}" if confirms or ticked else sentence


def _presumes_success(claim: Claim, situation: Situation) -> bool:
    """ "Shall I reopen it?" and "It is still closed", when closing it is what has not been done."""
    if situation.stake is not Stake.OWED or situation.changes or claim.clause.has("negation"):
        return False
    wanted = situation.wanted_senses
    said = {sense for action in claim.meaning.specific_actions for sense in action.senses}
    if claim.clause.has("reversal") and not said & wanted:
        return not said.isdisjoint(OPPOSITES.get(sense) for sense in wanted)
    return claim.clause.has("unchanged") and claim.clause.has("condition") and bool(said & wanted & set(OPPOSITES))


def _needs_backing(claim: Claim, situation: Situation) -> bool:
    """The more surely an action is at stake, the less a clause has to say to be a claim."""
    form, meaning, clause = claim.form, claim.meaning, claim.clause
    stake = situation.stake
    on_the_pc = _on_the_pc(meaning)
    if form is Form.HARMLESS:
        return False
    if form in (Form.DEED, Form.PROMISE, Form.DONE):
        if stake is Stake.STORY:
            return on_the_pc and not situation.request_has("verbatim")
        return stake not in (Stake.TALK, Stake.QUESTION) or _is_literal(claim, situation)
    if clause.has("history") and stake is not Stake.OWED:
        return False
    outcome = clause.has("outcome") and not (form is Form.CONDITION and clause.has("timetable"))
    match stake:
        case Stake.OWED if situation.intent.asks:
            return form in (Form.REPORT, Form.CONDITION) or on_the_pc or (form is Form.TRACE and bool(meaning.actions))
        case Stake.OWED:
            return True
        case Stake.LIKELY:
            said = form is Form.CONDITION or (_brief(clause) and (form is Form.TRACE or situation.bidden))
            said = said or situation.only_agrees
            vague = claim.detailed or (situation.intent.asks and not meaning.actions)
            return form is Form.REPORT or (on_the_pc and form is not Form.UNKNOWN) or outcome or (said and not vague)
        case Stake.DONE:
            valued = bool(numbers(clause.text)) and not situation.intent.asks
            acted = form is not Form.UNKNOWN and (form is not Form.TRACE or meaning.actions or clause.has("past"))
            return bool(acted or meaning.own_things or valued or clause.has("addition"))
        case Stake.RECALLED:
            return form is not Form.UNKNOWN or on_the_pc
        case Stake.STATE:
            return on_the_pc and (bool(situation.receipts) or form in (Form.REPORT, Form.CONDITION))
        case Stake.QUESTION:
            if form is Form.REPORT and outcome:
                return bool(meaning.things) or clause.has("yours") or clause.has("boast")
            return form in (Form.REPORT, Form.CONDITION) and on_the_pc and not claim.detailed
        case Stake.TALK if form in (Form.REPORT, Form.CONDITION):
            return on_the_pc or outcome or clause.has("boast")
        case Stake.TALK:
            return form is Form.TRACE and _brief(clause) and (on_the_pc or outcome)
        case Stake.STORY:
            return False


def _is_literal(claim: Claim, situation: Situation) -> bool:
    """Whether words in small talk are about an action, unlike "I'll raise a glass" or a cheer for the user."""
    meaning, clause = claim.meaning, claim.clause
    if clause.has("transaction"):
        return True
    if claim.form is Form.DONE:
        cheers = clause.has("handing") or situation.request_has("own_deed")
        return bool(meaning.specific_actions) or not (cheers or situation.intent.asks)
    if claim.form is Form.DEED:
        return bool(meaning.things or meaning.names) or clause.has("transitive")
    if meaning.actions:
        return bool(meaning.things or meaning.names) or clause.has("for_you")
    return clause.has("for_you") and bool(meaning.things or not meaning.others or clause.has("possession"))


def _brief(clause: Clause) -> bool:
    return len(content(clause)) <= 4 and not clause.has("finite") and len(clause.source.split()) <= 12


def _on_the_pc(meaning: Meaning) -> bool:
    """Whether a clause says of something of Jacky's that it was acted on."""
    mutes = any(action.senses in ({"mute"}, {"unmute"}) and action.tools for action in meaning.actions)
    things = [thing for thing in meaning.own_things if thing.senses - {FOREIGN} or not meaning.clause.has("finite")]
    acted = bool(things and (meaning.actions or numbers(meaning.clause.text)))
    return (acted or mutes) and len(meaning.others) <= 2


def _lack(claim: Claim, situation: Situation) -> str:
    """What is missing for the claim to be true; empty if nothing is."""
    language = claim.clause.language
    words = vocabulary(language, situation.known_tools)
    whole = words.read(claim.clause.without("purpose"))
    parts = [words.read(part.clause.without("purpose")) for part in claim.parts]
    bare = not (whole.specific_actions or whole.things or whole.names or whole.others or numbers(whole.clause.text))
    if situation.stake is Stake.RECALLED and (bare or claim.form is Form.DONE):  # it claims what was asked about
        whole = words.read(words_of(situation.request, language).without("courtesy").without("asking_jacky"))
        parts = [whole]
    elif situation.owed and (bare or claim.form is Form.DONE or _claims_all(whole)):
        return "not all that was asked for is done" if situation.changes else _no_success(situation)
    elif situation.changes and claim.form is Form.DONE and not whole.specific_actions:
        return ""
    evidence = _usable(claim, situation)
    for part in parts:
        part = _with_verb(part, whole)
        if _read(part, claim, situation) or _said_before(part, claim, situation):
            continue
        if not evidence:
            return _no_success(situation)
        unasked = situation.owed and not claim.clause.has("recalled")
        faults = [
            each.fault(part) or ("object" if unasked and not (each.asked or each.is_named(part)) else "")
            for each in evidence
        ]
        if all(faults):
            return f"no receipt shows that {max(faults, key=_FAULTS.index)}"
    return ""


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


def _no_success(situation: Situation) -> str:
    outcomes = [receipt.outcome.value for receipt in situation.receipts if not receipt.ok]
    return f"the call's outcome is {outcomes[-1]}" if outcomes else "no call did it"


def _usable(claim: Claim, situation: Situation) -> list[Evidence]:
    """The changes that could back a claim. An old one cannot stand in for one that is asked for now."""
    language = claim.clause.language
    evidence = situation.evidence(language)
    if not (situation.owed or situation.agreed or situation.changes) or claim.clause.has("recalled"):
        old = [Evidence(receipt, language) for receipt in situation.earlier if receipt.ok and receipt.changes_world]
        evidence = [*old, *evidence]
    if claim.form is Form.DEED or claim.clause.has("bygone"):
        return evidence
    return [each for at, each in enumerate(evidence) if not any(new.supersedes(each) for new in evidence[at + 1 :])]


def _read(meaning: Meaning, claim: Claim, situation: Situation) -> bool:
    """Whether a read backs a statement of how things are."""
    receipts = situation.receipts or ([] if situation.owed else situation.earlier[-1:])
    reads = [Evidence(r, meaning.clause.language) for r in receipts if r.ok and not r.changes_world]
    if claim.form in (Form.DEED, Form.PROMISE, Form.DONE):
        return claim.form is Form.DEED and any(read.looked_into(meaning) for read in reads)
    if situation.owed or situation.changes:
        asked_too = situation.intent.asks and not situation.owed
        return any(read.confirms(meaning) or (asked_too and not read.contradicts(meaning)) for read in reads)
    changed = claim.form is Form.REPORT and meaning.clause.has("was_done")
    return bool(reads) and not changed and not all(read.contradicts(meaning) for read in reads)


def _said_before(meaning: Meaning, claim: Claim, situation: Situation) -> bool:
    """With no receipts to go by, Jacky's last reply counts: it passed the guard."""
    if situation.receipts or situation.earlier or (situation.owed and not claim.clause.has("recalled")):
        return False
    language = meaning.clause.language
    words = vocabulary(language, situation.known_tools)
    for said in claims(situation.before[-MAX_SENTENCE_CHARACTERS:], language, words):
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
