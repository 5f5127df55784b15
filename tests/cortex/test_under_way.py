from dataclasses import replace

from jacky_common.tools import Outcome, Receipt
from jacky_cortex.conversation.under_way import UnderWay


def test_a_stop_is_told_though_the_call_left_the_list_before_its_event_came():
    under_way, drive = UnderWay(), Receipt(tool="go_to", arguments={}, call_id="a", outcome=Outcome.RUNNING)
    under_way.begin([drive])
    under_way.halting()
    under_way.listed([])
    assert not under_way.is_empty
    under_way.hear([stopped := replace(drive, outcome=Outcome.FAILED)])
    assert under_way.endings(0) == ([stopped], True) and under_way.is_told([stopped])
