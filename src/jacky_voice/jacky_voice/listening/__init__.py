"""From microphone frames to turns: voice activity, turn-taking and transcription."""
