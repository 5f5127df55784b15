"""Clocks, dates and sums."""
