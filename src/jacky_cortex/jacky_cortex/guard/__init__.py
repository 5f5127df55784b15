"""The guard: no sentence may claim what no receipt shows."""
