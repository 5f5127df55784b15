"""The simulated PC, the failure recorder and the benchmark node."""
