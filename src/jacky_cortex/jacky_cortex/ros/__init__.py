"""The cortex's links to the rest of the graph."""
