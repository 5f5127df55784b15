"""Frames on their way from a source to the topics, and back."""
