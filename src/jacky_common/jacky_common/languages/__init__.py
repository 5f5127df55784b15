"""A folder for each language, named by its code: its `phrases/` and its `examples/`. See docs/languages.md."""
