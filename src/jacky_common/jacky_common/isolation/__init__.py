"""Keeps the graph from other hosts and from other users of the machine."""
