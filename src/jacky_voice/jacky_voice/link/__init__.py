"""The two ends of the network link between a robot's audio node and the rest of Jacky."""
