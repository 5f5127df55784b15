"""Calls, messages and kinds of topic, as every node uses them."""
