"""Claims about a call that takes time: "on my way" is true while it runs, and "I'm there" once it has succeeded."""

from enum import StrEnum

from jacky_common.languages.examples import read_examples
from jacky_common.tools import TAKES_TIME, Outcome, Receipt
from jacky_cortex.guard.claims import Claim
from jacky_cortex.guard.language.meaning import content
from jacky_cortex.guard.situation import Situation
from jacky_cortex.understanding.reading import Groups, Reader
from jacky_language.words import plain

_LEAST = 0.5


class Phase(StrEnum):
    """The groups in `examples/motion_replies.toml`."""

    UNDER_WAY = "under_way"
    ARRIVED = "arrived"
    OTHER = "other"


class Motion:
    def __init__(self, reader: Reader) -> None:
        found = read_examples("motion_replies")
        self._reader = reader
        self._scores = Groups("motion", [[example.request for example in found[phase]] for phase in Phase], reader)
        claiming = (*found[Phase.UNDER_WAY], *found[Phase.ARRIVED])
        frames = (example.request.replace(example.arguments.get("goal", "\0"), " ") for example in claiming)
        self._frame_words = {word for frame in frames for word in plain(frame).split()}
        """They tell of any motion. Every other word of a claim must come from its call."""

    def lack(self, claim: Claim, situation: Situation) -> str | None:
        """What is missing for it to be true; empty if nothing is, and None if it is no claim of this kind."""
        slow = {tool.name for tool in situation.tools if tool.parameters.get(TAKES_TIME)}
        receipts = (*situation.earlier, *situation.receipts)
        slow |= {receipt.tool for receipt in receipts if receipt.outcome is Outcome.RUNNING}
        slow |= {receipt.tool for receipt in situation.receipts if not situation.request}  # a provider's own event
        if not slow or claim.clause.asks or claim.clause.has("negation"):
            return None
        scores = self._scores(self._reader(claim.clause.raw))
        if (phase := list(Phase)[int(scores.argmax())]) is Phase.OTHER or scores.max() < _LEAST:
            return None
        calls = [each for each in receipts if each.tool in slow and each.outcome is not Outcome.UNCONFIRMED]
        if phase is Phase.UNDER_WAY:
            backing, otherwise = (
                [each for each in calls if each.outcome is Outcome.RUNNING],
                "no such call is under way",
            )
        else:
            backing, otherwise = [each for each in calls[-1:] if each.ok], "no such call has succeeded"
        return "" if any(self._is_of(claim, receipt, situation) for receipt in backing) else otherwise

    def _is_of(self, claim: Claim, receipt: Receipt, situation: Situation) -> bool:
        clause, language = claim.clause, claim.clause.language
        call = situation.contents(receipt, language)
        about = " ".join(tool.description for tool in situation.tools if tool.name == receipt.tool)
        known = call.stems | call.stems_of(f"{receipt.tool.replace('_', ' ')} {about}")
        telling = (clause.words[at] for at in content(clause))
        return all(word.text in self._frame_words or call.shows(word, known) for word in telling)
