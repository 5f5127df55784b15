"""The audio device, the listener and the speaker."""
