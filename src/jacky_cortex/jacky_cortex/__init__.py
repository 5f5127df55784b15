"""The language model, the turn loop and the action guard."""
