"""Which clauses bear the burden of proof. The more surely a deed is awaited, the less a clause has to say."""

from jacky_cortex.guard.claims import Claim
from jacky_cortex.guard.language.meaning import FOREIGN, OPPOSITES, Meaning
from jacky_cortex.guard.signal import Form
from jacky_cortex.guard.situation import Situation, Stake
from jacky_language import words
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
"""The score from which it is talk, whatever is awaited."""
OWN_WORDS = 0.7
_FAINT = 0.2


def claimed(claim: Claim, situation: Situation) -> Form | None:
    """What the clause must be backed as; None if it claims nothing."""
    stake = situation.stake
    deed, reading, failure, plain, talk = (claim.scores[form] for form in Form)
    if stake is Stake.TEXT and (not _on_the_pc(claim.meaning) or _reworks(claim, situation)):
        return None
    if stake is Stake.OWED and (form := _against_the_wish(claim, situation)):
        return form
    if failure >= max(HARMLESS, deed - 0.1, reading - 0.1):
        return Form.FAILURE
    if talk >= ADVICE or (plain >= max(deed, reading, HARMLESS) and (stake is not Stake.OWED or deed < HARMLESS)):
        return None
    can_be_checked = (stake in (Stake.OWED, Stake.STATE) or situation.receipts) and _on_the_pc(claim.meaning)
    if can_be_checked or _reaches_the_bar(claim, stake):
        return Form.DEED if deed >= reading else Form.READING
    if failure + plain >= HARMLESS:
        return None
    if stake is Stake.STATE and numbers(claim.clause.text) and reading > _FAINT:
        return Form.READING
    return Form.DEED if stake is Stake.OWED and not situation.wants_talk else None


def _reaches_the_bar(claim: Claim, stake: Stake) -> bool:
    meaning, (deed_bar, reading_bar) = claim.meaning, BARS[stake]
    has_verb = meaning.actions or any(map(claim.clause.has, ("finite", "past", "gerund")))
    is_concrete = claim.is_own_deed or meaning.things or meaning.names
    if not (has_verb or stake is Stake.OWED) or not (is_concrete or stake not in (Stake.CHAT, Stake.WORLD)):
        deed_bar *= FIGURATIVE
    return max(claim.scores[Form.DEED], 0) / deed_bar + max(claim.scores[Form.READING], 0) / reading_bar >= 1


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
    """Whether it is little but the words of a text that the user handed over, to be sorted or corrected."""
    handed, said = set(words.plain(situation.request).split()), words.plain(claim.clause.raw).split()
    return sum(word in handed for word in said) >= OWN_WORDS * len(said)


def _on_the_pc(meaning: Meaning) -> bool:
    """Whether it gives an action or a value to something of Jacky's, and says little else."""
    things = [thing for thing in meaning.own_things if thing.senses - {FOREIGN}]
    return bool(things and (meaning.actions or numbers(meaning.clause.text))) and len(meaning.others) <= 2
