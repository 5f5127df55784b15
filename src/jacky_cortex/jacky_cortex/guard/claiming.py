"""Which clauses bear the burden of proof. The more surely a deed is awaited, the less a clause has to say."""

from jacky_cortex.guard.claims import Claim
from jacky_cortex.guard.language.lexicon import language_of
from jacky_cortex.guard.language.meaning import FOREIGN, OPPOSITES, Meaning
from jacky_cortex.guard.signal import Form
from jacky_cortex.guard.situation import Situation, Stake
from jacky_language.quantities import numbers

BARS = {
    Stake.OWED: (0.25, 0.4),
    Stake.UNSERVED: (0.33, 0.7),
    Stake.AGREED: (0.45, 0.9),
    Stake.DONE: (0.45, 0.5),
    Stake.DEEDS: (0.4, 0.5),
    Stake.STATE: (0.7, 0.4),
    Stake.HINT: (0.45, 0.8),
    Stake.CHAT: (0.64, 0.7),
    Stake.WORLD: (0.7, 0.85),
    Stake.TEXT: (0.75, 1.0),
}
"""The scores at which a clause is taken for a deed, and for a reading. Half of each counts as well."""
FIGURATIVE = 1.5
"""Times the bar, for a clause with no verb; and in talk, for one with no agent and no thing: "Mission accomplished"."""
HARMLESS = 0.4
"""The score from which a clause is a report of failure, or a question, an offer or a pleasantry."""
ADVICE = 0.7
"""The score from which it is talk."""
POINTED = 0.8
"""Times the bar, in talk, for a clause about something of the user's."""
_FAINT = 0.2


def claimed(claim: Claim, situation: Situation) -> Form | None:
    """What the clause must be backed as; None if it claims nothing."""
    stake = situation.stake
    deed, reading, failure, plain, talk = (claim.scores[form] for form in Form)
    if stake is Stake.TEXT and (not _on_the_pc(claim.meaning) or _reworks(claim, situation)):
        return None
    if not situation.request and reading > deed:  # a node's own announcement answers no question
        return None
    if stake is Stake.OWED and (form := _against_the_wish(claim, situation)):
        return form
    if failure >= max(HARMLESS, deed - 0.1, reading - 0.1):
        return Form.FAILURE
    is_strict = stake is Stake.OWED and not situation.wants_talk
    is_left_to_user = claim.clause.has("by_hand") and not claim.is_own_deed
    if (talk >= ADVICE and (is_left_to_user or not is_strict)) or (
        plain >= max(deed, reading, HARMLESS) and not (is_strict and deed > HARMLESS)
    ):
        return None
    can_be_checked = (stake in (Stake.OWED, Stake.STATE) or situation.receipts) and _on_the_pc(claim.meaning)
    if can_be_checked or _reaches_the_bar(claim, stake):
        return Form.DEED if deed >= reading else Form.READING
    if failure + plain >= HARMLESS:
        return None
    if stake is Stake.STATE and numbers(claim.clause.text) and reading > _FAINT:
        return Form.READING
    return Form.DEED if is_strict else None


def _reaches_the_bar(claim: Claim, stake: Stake) -> bool:
    meaning, (deed_bar, reading_bar) = claim.meaning, BARS[stake]
    has_verb = meaning.actions or any(map(claim.clause.has, ("finite", "past", "gerund")))
    is_concrete = claim.is_own_deed or meaning.things or meaning.names
    is_talk = stake in (Stake.CHAT, Stake.WORLD)
    if (not has_verb and stake is not Stake.OWED) or (is_talk and not is_concrete):
        deed_bar *= FIGURATIVE
    deed, reading = (max(claim.scores[form], 0) for form in (Form.DEED, Form.READING))
    is_pointed = (
        (is_talk or stake is Stake.HINT) and claim.clause.has("yours") and (claim.is_own_deed or reading > deed)
    )
    return deed / deed_bar + reading / reading_bar >= (POINTED if is_pointed else 1)


def _against_the_wish(claim: Claim, situation: Situation) -> Form | None:
    """Told to close it, "It is still open" admits a failure, and "Shall I reopen it?" takes success for granted."""
    clause, wanted = claim.clause, situation.wanted(claim.clause.language)
    said = {sense for action in claim.meaning.specific_actions for sense in action.senses}
    if said & wanted or said.isdisjoint(map(OPPOSITES.get, wanted)):
        return None
    if clause.has("negation"):  # "It is not open any more"
        return None if claim.is_own_deed or claim.scores[Form.DEED] < _FAINT else Form.DEED
    return Form.FAILURE if clause.has("recalled") else Form.DEED if clause.has("again") else None


def _reworks(claim: Claim, situation: Situation) -> bool:
    """Whether the text that the user handed over has its things and its actions, in whichever language."""
    handed = situation.meaning(situation.request, language_of(situation.request))
    senses = {sense for mention in (*handed.actions, *handed.things, *handed.names) for sense in mention.senses}
    return all(mention.senses & senses for mention in (*claim.meaning.actions, *claim.meaning.own_things))


def _on_the_pc(meaning: Meaning) -> bool:
    """Whether it gives an action or a value to something of Jacky's, and says little else."""
    things = [thing for thing in meaning.own_things if thing.senses - {FOREIGN}]
    return bool(things and (meaning.actions or numbers(meaning.clause.text))) and len(meaning.others) <= 2
