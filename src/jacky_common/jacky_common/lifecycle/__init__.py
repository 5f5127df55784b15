"""A node's health, and what it keeps from one start to the next."""
