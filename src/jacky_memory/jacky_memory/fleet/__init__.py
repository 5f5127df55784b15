"""Other robots' way in: the process that faces the network, and their tokens."""
