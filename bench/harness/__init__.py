"""Real nodes, stand-in devices and other hosts, for the benchmarks and the tests alike."""
