"""The memory node's settings."""

from jacky_common.settings import AnySetting, Setting

NO_EMBEDDER = "off"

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
    "minilm-l6",
    "What finds turns by meaning: a name in `jacky models`, a folder with one ONNX model and tokenizer.json, or off.",
    needs_restart=True,
)

MEMORY: tuple[AnySetting, ...] = (ENABLED, ALLOWED, EXTRACT_EVERY, IDLE_SECONDS, TOKEN_BUDGET, MAX_FACTS, EMBEDDER)

HOW_TO_ENABLE = "Long-term memory is off. `jacky memory enable` turns it on."
