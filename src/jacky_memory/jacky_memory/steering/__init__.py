"""Between the heads and the conversation: lessons from live turns, idle comments, and the self-description."""
