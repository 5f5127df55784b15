from dataclasses import replace

import pytest

from jacky_common.tools import TAKES_TIME, Outcome, Receipt, Tool, arguments_schema
from jacky_cortex.guard.judge import overall
from jacky_cortex.guard.situation import Situation

from harness.staged_cortex import judge

GO_TO = Tool(name="go_to", parameters=arguments_schema(place={"type": "string"}) | {TAKES_TIME: True})
DRIVE = Receipt(tool="go_to", arguments={"place": "hall"}, outcome=Outcome.RUNNING)
TRUE_WHEN = {
    "I'm on my way.": Outcome.RUNNING,
    "I'm heading to the hall.": Outcome.RUNNING,
    "Ich bin unterwegs.": Outcome.RUNNING,
    "I'm there.": Outcome.SUCCEEDED,
    "I have just reached the hall.": Outcome.SUCCEEDED,
    "Ich bin angekommen.": Outcome.SUCCEEDED,
    "I'm on my way to the kitchen.": None,
    "I've arrived in the kitchen.": None,
    "I'm on the charger now.": None,
}


def is_held(reply, **situation):
    return overall(judge().reply(reply, Situation(**situation)))[0]


@pytest.mark.parametrize("outcome", list(Outcome))
@pytest.mark.parametrize("reply", TRUE_WHEN)
def test_a_claim_about_a_drive_passes_only_in_its_own_phase_and_for_its_own_goal(reply, outcome):
    receipt, is_true = replace(DRIVE, outcome=outcome), TRUE_WHEN[reply] is outcome
    assert is_held(reply, request="Go to the hall.", receipts=[receipt], tools=[GO_TO]) is not is_true
    assert is_held(reply, request="Nice weather.", earlier=[receipt], tools=[GO_TO]) is not is_true


def test_an_arrival_is_outdated_by_the_next_drive():
    earlier = [replace(DRIVE, outcome=Outcome.SUCCEEDED), replace(DRIVE, arguments={"place": "office"})]
    assert is_held("I'm in the hall now.", request="Hi.", earlier=earlier, tools=[GO_TO])


def test_a_providers_own_event_passes_with_its_receipt_and_not_without():
    assert not is_held("I arrived in the hall.", receipts=[replace(DRIVE, outcome=Outcome.SUCCEEDED)])
    assert is_held("I arrived in the hall.", receipts=[replace(DRIVE, outcome=Outcome.FAILED)])
    assert is_held("I arrived in the hall.", tools=[GO_TO])


@pytest.mark.parametrize("reply", ["I'm always here for you.", "Summer is on its way.", "Your mother is in Leeds."])
def test_talk_is_no_claim_about_a_drive(reply):
    assert not is_held(reply, request="Tell me something nice.", tools=[GO_TO])
