"""From turns to facts and entries: the language model proposes, and code checks."""
