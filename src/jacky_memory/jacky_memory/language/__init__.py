"""Text as keywords and vectors. The words of each language are in `jacky_memory/languages/`."""
