"""Plays tasks through a cortex and a guard of their own, and scores what comes of them."""
