"""The sound devices, the queue of what is to be played, and echo cancellation."""
