"""What the owner has connected: its record, its permissions, and what all kinds of it share."""
