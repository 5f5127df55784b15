"""The memory node's settings."""

from jacky_common.settings import PROFILE, AnySetting, Setting, Settings
from jacky_memory.steering.settings import STEERING

NO_EMBEDDER = "off"
PROFILE_EMBEDDERS = {"cpu": "minilm-l6", "gpu": "qwen3-embedding-0.6b"}

ENABLED = Setting("knowledge_enabled", True, "Use long-term memory, once allow_knowledge_memory permits it.")
ALLOWED = Setting("allow_knowledge_memory", False, "Keep conversations, and the facts in them, on this machine's disk.")
EXTRACT_EVERY = Setting("knowledge_extract_every", 5, "Extract facts after this many user turns.", limits=(1, 50))
IDLE_SECONDS = Setting(
    "knowledge_idle_seconds", 30, "Extract from leftover turns after this long a silence.", limits=(1, 3600)
)
TOKEN_BUDGET = Setting(
    "knowledge_token_budget", 500, "Tokens that the fact list may take in every prompt.", limits=(50, 2000)
)
MAX_FACTS = Setting("knowledge_max_facts", 50, "Merge the fact list once it has more lines than this.", limits=(5, 200))
EMBEDDER = Setting(
    "embedder",
    "",
    "What finds turns by meaning, and the heads' backbone: a name in `jacky models`, a folder with one ONNX model and "
    "tokenizer.json, or off. Empty means the profile's.",
    needs_restart=True,
)
LEARNING_HOUR = Setting("learning_hour", 3, "The local hour at which Jacky learns from the day.", limits=(0, 23))
GUEST_MEGABYTES = Setting(
    "guest_max_megabytes",
    200,
    "Robots and guests may add nothing to a workspace whose store has reached this size.",
    limits=(1, 100_000),
)

MEMORY: tuple[AnySetting, ...] = (
    ENABLED,
    ALLOWED,
    EXTRACT_EVERY,
    IDLE_SECONDS,
    TOKEN_BUDGET,
    MAX_FACTS,
    PROFILE,
    EMBEDDER,
    LEARNING_HOUR,
    GUEST_MEGABYTES,
    *STEERING,
)

HOW_TO_ENABLE = "Long-term memory is off. `jacky memory enable` turns it on."


def embedder_name(chosen: Settings) -> str:
    return chosen[EMBEDDER] or PROFILE_EMBEDDERS[chosen[PROFILE]]
