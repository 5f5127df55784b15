"""What every Jacky node needs: running a node, QoS, settings, paths and model files."""

import os

# These libraries read their switch once, on import, and every Jacky process imports this package first.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
