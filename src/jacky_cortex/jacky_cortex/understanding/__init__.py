"""Reads a request, once a turn, into a plan. Models propose what it means, and code checks the values."""
