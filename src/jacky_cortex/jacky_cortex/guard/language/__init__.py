"""The guard's own reading of clauses, from the words in `../languages/`."""
