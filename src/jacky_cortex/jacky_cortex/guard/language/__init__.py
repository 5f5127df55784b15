"""The guard's own reading of clauses, from each language's `phrases/guard_*.toml`."""
