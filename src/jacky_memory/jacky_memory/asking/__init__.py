"""Questions to the language model, and the threads that wait for its answers."""
