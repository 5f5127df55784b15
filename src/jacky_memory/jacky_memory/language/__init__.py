"""Text as clauses and keywords. The words of each language are in `jacky_memory/languages/`."""
