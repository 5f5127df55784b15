"""Fetching models, and telling which fit this machine."""
