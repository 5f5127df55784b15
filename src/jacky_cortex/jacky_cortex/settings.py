"""The cortex's settings."""

from jacky_common.settings import LANGUAGE, PROFILE, AnySetting, Setting
from jacky_cortex.backends import model_names

MODEL = Setting(
    "model",
    "",
    "The language model: a name in `jacky models`, a GGUF file, owner/repository/file.gguf on the hub, or the URL of "
    "a local OpenAI-compatible server. Empty means the profile's.",
    needs_restart=True,
    check=model_names.check,
)
THREADS = Setting(
    "threads", 0, "CPU threads of the language model; 0 means one a core, up to 8.", (0, 256), needs_restart=True
)
CONTEXT_TOKENS = Setting(
    "context_tokens",
    0,
    "Tokens that a prompt and its reply may take; 0 means 4,096 in profile cpu and 16,384 in gpu. "
    "What a model server tells counts instead.",
    (0, 131072),
    needs_restart=True,
)
TEMPERATURE = Setting("temperature", 0.0, "Randomness of replies; 0 always takes the likeliest word.", (0.0, 2.0))
SEED = Setting("seed", 0, "Seed for sampling; 0 draws a new one for each turn.", (0, 2**31 - 1))
NAME = Setting("name", "Jacky", "What Jacky calls itself, and is called by.")
MANNER = Setting("manner", "", "How Jacky talks, such as: dry and to the point. Empty means warm and a little witty.")
MODEL_READS_PICTURES = Setting(
    "model_reads_pictures", False, "Show the camera's snapshot to the model. Only for a server whose model can see."
)
SECOND_DRAFTS = Setting(
    "second_drafts", True, "Once the reaction head is trusted, let it choose between two replies. That takes longer."
)
MEMORY_MAX_TURNS = Setting("memory_max_turns", 5, "Exchanges that the conversation window keeps.", (1, 50))
MEMORY_PERSIST = Setting("memory_persist", False, "Keep the conversation window in memory.json across restarts.")

CORTEX: tuple[AnySetting, ...] = (
    MODEL,
    PROFILE,
    LANGUAGE,
    THREADS,
    CONTEXT_TOKENS,
    TEMPERATURE,
    SEED,
    NAME,
    MANNER,
    MODEL_READS_PICTURES,
    SECOND_DRAFTS,
    MEMORY_MAX_TURNS,
    MEMORY_PERSIST,
)
