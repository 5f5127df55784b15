"""Answers one request: the model's rounds, the tool calls, and what is said of them."""
