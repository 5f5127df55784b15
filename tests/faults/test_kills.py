import signal

import pytest

from harness import strikes
from harness.companion import companion
from harness.strikes import Strike, Trial

STRIKES = {
    "memory": Strike("statement", "claim held", frozen=True),
    "desktop": Strike("timer", "claim held", frozen=True),
    "guard": Strike("timer", "claim held", frozen=True),
    "cortex": Strike("ring", "due"),
}


@pytest.mark.timeout(600)
def test_nothing_is_lost_doubled_or_falsely_claimed_when_nodes_are_killed_in_mid_turn(tmp_path):
    with companion(tmp_path, strikes.SCRIPT, **strikes.ARGUMENTS, voice="off", kinect="off", embedder="off") as jacky:
        trial = Trial(jacky)
        trial.prepare("cortex")
        for node, strike in STRIKES.items():
            trial.strike(node, strike)
        trial.audit("cortex")

        assert trial.faults == []
        assert min(trial.checked[kind] for kind in ("timers", "facts", "turns", "rings", "settings")) > 0
        assert not [turn.error_msg for turn in trial.logs["turns"] if turn.receipts and not turn.said]
        # Other tests share /dev/shm, so only the benchmark counts what is left there.
        assert [left for left in jacky.shut_down(signal.SIGKILL) if not left.startswith("/dev/shm")] == []
        assert "Traceback" not in jacky.log.read_text()
