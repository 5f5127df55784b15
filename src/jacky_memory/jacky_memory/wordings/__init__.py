"""The owner's way of speaking: the lessons about it, and the night that fits the planner to them."""
