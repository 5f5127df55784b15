"""Who is speaking: voiceprints, the profiles that people have agreed to, and what follows for a turn."""
