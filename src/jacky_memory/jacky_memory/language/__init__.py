"""Text as keywords and vectors."""
