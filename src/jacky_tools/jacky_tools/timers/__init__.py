"""Timers, and the ringing of all that comes due."""
