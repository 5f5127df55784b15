"""The parts of `faults.py` and `long_run.py`."""
