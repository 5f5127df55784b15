"""Starts the nodes of a launch file, keeps them running, and ends them."""
