"""Long-term memory: its store, recall, extraction and the fleet gateway."""
