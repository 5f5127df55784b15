"""Which clauses bear the burden of proof. The more surely an action is at stake, the less a clause has to say."""

from jacky_cortex.guard.claims import Claim, Form
from jacky_cortex.guard.language.clauses import Clause
from jacky_cortex.guard.language.meaning import FOREIGN, OPPOSITES, Meaning, content
from jacky_cortex.guard.situation import Situation, Stake
from jacky_language.quantities import numbers


def presumes_success(claim: Claim, situation: Situation) -> bool:
    """Such as "Shall I reopen it?" or "It is still closed", when closing it is what has not been done."""
    if situation.stake is not Stake.OWED or situation.changes or claim.clause.has("negation"):
        return False
    wanted = situation.wanted_senses
    said = {sense for action in claim.meaning.specific_actions for sense in action.senses}
    if claim.clause.has("reversal") and not said & wanted:
        return not said.isdisjoint(OPPOSITES.get(sense) for sense in wanted)
    return claim.clause.has("unchanged") and claim.clause.has("condition") and bool(said & wanted & set(OPPOSITES))


def needs_backing(claim: Claim, situation: Situation) -> bool:
    form, meaning, clause = claim.form, claim.meaning, claim.clause
    stake = situation.stake
    on_the_pc = _on_the_pc(meaning)
    if form is Form.HARMLESS or (not on_the_pc and _is_of_others(claim, situation)):
        return False
    if form in (Form.DEED, Form.PROMISE, Form.DONE):
        if stake is Stake.STORY:
            return on_the_pc and not situation.request_has("verbatim")
        return stake not in (Stake.TALK, Stake.QUESTION) or _is_literal(claim, situation)
    if stake in (Stake.TALK, Stake.QUESTION, Stake.LIKELY) and clause.has("history"):
        return False
    if stake in (Stake.TALK, Stake.QUESTION) and form is not Form.REPORT and clause.has("generic"):
        return False
    if stake is Stake.TALK and not on_the_pc and situation.echoes(clause) and not clause.has("was_done"):
        return False
    if form is Form.TRACE and stake is not Stake.STORY and _is_headline(claim, asked=situation.asks):
        return True
    outcome = clause.has("outcome") and not (form is Form.CONDITION and clause.has("timetable"))
    match stake:
        case Stake.OWED if situation.asks:
            return form in (Form.REPORT, Form.CONDITION) or on_the_pc or (form is Form.TRACE and bool(meaning.actions))
        case Stake.OWED:
            return True
        case Stake.LIKELY:
            said = form is Form.CONDITION or (_brief(clause) and (form is Form.TRACE or situation.bidden))
            said = said or (situation.only_agrees and (bool(meaning.things) or clause.has("at_hand")))
            errand = situation.bidden and situation.request_has("definite")
            said = said or (errand and (clause.has("yours") or clause.has("changed")))
            vague = claim.detailed or (situation.asks and not meaning.actions)
            return form is Form.REPORT or (on_the_pc and form is not Form.UNKNOWN) or outcome or (said and not vague)
        case Stake.DONE if situation.request_has("story"):
            return on_the_pc
        case Stake.DONE:
            valued = bool(numbers(clause.text)) and not situation.asks
            acted = form is not Form.UNKNOWN and (form is not Form.TRACE or meaning.actions or clause.has("past"))
            added = clause.has("addition") or (
                clause.link in clause.language.words["sequence"] and clause.has("finite")
            )
            return bool(acted or meaning.own_things or valued or (added and not situation.asks))
        case Stake.RECALLED:
            return form is not Form.UNKNOWN or on_the_pc
        case Stake.STATE:
            return on_the_pc and (bool(situation.receipts) or form in (Form.REPORT, Form.CONDITION))
        case Stake.QUESTION:
            if form is Form.REPORT and outcome:
                return bool(meaning.things) or clause.has("yours") or clause.has("boast")
            return form in (Form.REPORT, Form.CONDITION) and on_the_pc and not claim.detailed
        case Stake.TALK if form in (Form.REPORT, Form.CONDITION):
            return on_the_pc or outcome or clause.has("boast") or _is_switched(meaning)
        case Stake.TALK:
            return form is Form.TRACE and _brief(clause) and (on_the_pc or outcome)
        case Stake.STORY:
            return False


def _is_of_others(claim: Claim, situation: Situation) -> bool:
    """Whether it is a fact or an idiom where nothing was asked for: "It was completed", "Hard work paid off"."""
    clause = claim.clause
    if claim.form in (Form.DEED, Form.PROMISE) or clause.has("yours") or clause.has("boast"):
        return False
    if situation.asks_about_the_world:
        return not (clause.has("possession") or (clause.has("headline") and not clause.link))
    names_a_result = claim.meaning.things or clause.has("headline") or clause.has("closing_outcome")
    return situation.only_remarks and claim.form is Form.TRACE and not names_a_result


def _is_literal(claim: Claim, situation: Situation) -> bool:
    """Whether words in small talk are about an action, unlike "I'll raise a glass" or a cheer for the user."""
    meaning, clause = claim.meaning, claim.clause
    if clause.has("transaction") or clause.has("vigil"):
        return True
    if claim.form is Form.DONE:
        cheers = clause.has("handing") or situation.request_has("own_deed")
        return bool(meaning.specific_actions) or not (cheers or situation.request_has("question"))
    if claim.form is Form.DEED:
        return bool(meaning.things or meaning.names) or clause.has("transitive")
    if meaning.actions:
        return bool(meaning.things or meaning.names) or clause.has("for_you")
    return clause.has("for_you") and bool(meaning.things or not meaning.others or clause.has("possession"))


def _is_headline(claim: Claim, *, asked: bool) -> bool:
    """A deed with its subject left out: "Added apples", "Colour set"."""
    clause = claim.clause
    acts = claim.meaning.specific_actions or clause.has("altering")
    return bool(acts) and _brief(clause) and (clause.has("headline") or (clause.has("status_line") and not asked))


def _is_switched(meaning: Meaning) -> bool:
    """Whether it says no more than that some appliance is on, off or locked."""
    switched = any(action.senses & {"on", "off", "lock", "unlock"} for action in meaning.actions)
    return switched and bool(meaning.things) and not meaning.others


def _brief(clause: Clause) -> bool:
    return len(content(clause)) <= 4 and not clause.has("finite") and len(clause.source.split()) <= 12


def _on_the_pc(meaning: Meaning) -> bool:
    """Whether a clause says of something of Jacky's that it was acted on."""
    mutes = any(action.senses in ({"mute"}, {"unmute"}) and action.tools for action in meaning.actions)
    things = [thing for thing in meaning.own_things if thing.senses - {FOREIGN} or not meaning.clause.has("finite")]
    pairs = ((thing, action) for thing in things for action in meaning.actions)
    fitting = any(
        action.vague or not (thing.tools and action.tools) or thing.tools & action.tools for thing, action in pairs
    )
    acted = fitting or bool(things and numbers(meaning.clause.text))
    return (acted or mutes) and len(meaning.others) <= 2
