"""The parts of `learning.py`."""
