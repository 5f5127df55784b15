"""The indexes in RAM over turns and facts."""
