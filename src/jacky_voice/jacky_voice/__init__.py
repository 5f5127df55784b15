"""Jacky's ears and voice: the audio, listener and speaker nodes."""
