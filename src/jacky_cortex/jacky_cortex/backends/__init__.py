"""Language model backends, one a file, behind `LanguageModel`."""
