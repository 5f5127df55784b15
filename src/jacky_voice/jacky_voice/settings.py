"""The settings of the audio, listener and speaker nodes."""

from jacky_common.settings import LANGUAGE, PROFILE, AnySetting, Setting
from jacky_voice.speaking.voices import ENGINES, named

MICROPHONE = Setting("microphone", "default", "Part of the microphone's name, `default`, or `off`.")
LOUDSPEAKER = Setting("loudspeaker", "default", "Part of the loudspeaker's name, `default`, or `off`.")
MUTED = Setting("muted", False, "Close the microphone.", in_doubt=True)
ECHO = Setting(
    "echo",
    "cancel",
    "How Jacky avoids hearing itself: cancel the echo, assume none, or be deaf while speaking.",
    choices=("cancel", "headphones", "half_duplex"),
)

WHISPER = Setting(
    "whisper",
    "auto",
    "The size of the speech recogniser; auto goes by profile and language.",
    choices=("auto", "tiny", "base", "small", "large-v3-turbo"),
)
NEEDS_NAME = Setting("needs_name", True, "Outside a conversation, Jacky answers only speech that calls it by name.")
WAKE_NAME = Setting("wake_name", "", "A further name that calls Jacky, beside the cortex's `name`.")
HOT_WORDS = Setting("hot_words", "", "Names and rare words to recognise, separated by commas.")
SHORTEST_PAUSE = Setting("shortest_pause_seconds", 0.35, "Seconds of silence before any turn can end.", limits=(0.2, 3))
SILENCE_CEILING = Setting(
    "silence_ceiling_seconds", 1.5, "Seconds of silence that end a turn that sounds unfinished.", limits=(0.5, 10)
)

VOICE = Setting(
    "voice",
    "auto",
    f"An engine ({', '.join(ENGINES)}), the name of one of their voices, auto, or off.",
    check=lambda name: name in ("auto", "off", *ENGINES) or named(name),
)
SPEED = Setting("speed", 1.0, "How fast Piper and Kokoro speak.", limits=(0.5, 2))
ORPHEUS_PORT = Setting("orpheus_port", 8090, "The port of Orpheus's llama-server on this machine.", limits=(1, 65535))

THREADS = Setting("threads", 0, "CPU threads of the node's models; 0 is one a core, up to 4.", limits=(0, 64))

AUDIO: tuple[AnySetting, ...] = (MICROPHONE, LOUDSPEAKER, MUTED, ECHO)
LISTENER: tuple[AnySetting, ...] = (
    LANGUAGE,
    PROFILE,
    WHISPER,
    NEEDS_NAME,
    WAKE_NAME,
    HOT_WORDS,
    SHORTEST_PAUSE,
    SILENCE_CEILING,
    THREADS,
)
SPEAKER: tuple[AnySetting, ...] = (LANGUAGE, PROFILE, VOICE, SPEED, ORPHEUS_PORT, THREADS)
