"""Text as sentences, keywords and dates. The words of each language are in `jacky_memory/languages/`."""
