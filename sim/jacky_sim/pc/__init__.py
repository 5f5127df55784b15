"""The simulated PC."""
