"""A robot's services, actions and topics as tools, from its owner's YAML."""
