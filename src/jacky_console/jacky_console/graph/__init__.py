"""A command's way to the running graph."""
