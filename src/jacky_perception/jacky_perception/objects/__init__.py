"""Names the things in a picture."""
