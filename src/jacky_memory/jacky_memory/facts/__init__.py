"""What is known: the facts, the wiki over them, the list about the user, and the owner's edits."""
