"""The tools that look, and their words."""
