"""From sentences to sound, and back to the words that were played."""
