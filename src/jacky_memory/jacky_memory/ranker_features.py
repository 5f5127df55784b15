"""What the ranker knows of a turn and a request, for the relevance head."""

FEATURES = ("the fixed ranking", "cosine", "length")
