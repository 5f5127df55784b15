"""The web page: a client of the graph, served on loopback to whoever holds a link."""
