"""The parts of `voice.py`."""
