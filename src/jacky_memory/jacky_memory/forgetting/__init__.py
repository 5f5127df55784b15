"""What a forgetting means, and all that must go with it."""
