"""What the larger benchmarks are made of."""
