"""What lasts from turn to turn: the queue, each workspace's window, and an open question."""
