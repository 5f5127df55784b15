"""Jacky's ears and voice: the audio, listener and speaker nodes."""

import os

# numpy's matrices here are small, and its idle threads would spin on the cores that the models need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
