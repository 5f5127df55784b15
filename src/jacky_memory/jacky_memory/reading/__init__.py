"""From a speaker's words to statements: code reads what it can, and the model is asked about the rest."""
