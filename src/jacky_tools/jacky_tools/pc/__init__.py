"""The PC's tools: what they are, which desktop serves them, and how a change is read back."""
