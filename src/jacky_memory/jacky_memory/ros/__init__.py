"""The node's services, topics and action client."""
