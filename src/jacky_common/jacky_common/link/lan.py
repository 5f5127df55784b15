"""Where a robot's senses are in the graph, with `network:=lan`."""

SENSES = "senses"
"""On the robot: the namespace of its nodes, inside Jacky's own."""
LINK = "link"
"""On the other machine: the name below which the link node has their topics and services."""
