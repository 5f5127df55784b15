"""Nightly learning: lessons, the five heads, and the rule by which a head earns trust."""
