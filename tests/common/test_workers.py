import threading

from jacky_common.lifecycle import workers

from harness.live_graph import until


def test_a_job_that_stands_still_hangs_and_one_that_computes_or_has_ended_does_not():
    ends = threading.Event()

    def compute():
        while not ends.is_set():
            sum(range(1000))

    with workers.WorkerThread("waiting", 100) as waiting, workers.WorkerThread("computing", 100) as computing:
        waiting.submit(ends.wait)
        computing.submit(compute)
        try:
            assert "computing" not in until(lambda: "waiting" in (hung := workers.hanging(10)) and hung)
        finally:
            ends.set()
    assert "waiting" not in workers.hanging(1000)
