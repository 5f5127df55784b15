"""The memory node's settings."""

from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.settings import PROFILE, AnySetting, Setting, Settings

NO_EMBEDDER = "off"
PROFILE_EMBEDDERS = {"cpu": "multilingual-minilm", "gpu": "qwen3-embedding-0.6b"}


def _check_embedder(name: str) -> None:
    known = [*PROFILE_EMBEDDERS.values(), "minilm-l6", NO_EMBEDDER]
    if name not in ("", *known) and len([*Path(name).expanduser().glob("*.onnx")]) != 1:
        raise JackyError(
            f"There is no embedder {name[:200]!r}. Give {', '.join(known)}, or a folder with one ONNX file."
        )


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
    check=_check_embedder,
)
LEARNING_HOUR = Setting("learning_hour", 3, "The local hour at which Jacky learns from the day.", limits=(0, 23))
GUEST_MEGABYTES = Setting(
    "guest_max_megabytes",
    200,
    "Robots and guests may add nothing to a workspace whose store has reached this size.",
    limits=(1, 100_000),
)

JUDGE_EXCHANGES = Setting(
    "judge_exchanges", True, "In pauses, have the language model label the last exchanges as lessons for the heads."
)
IDLE_COMMENTS = Setting("idle_comments", False, "In a silence, let Jacky bring up something that you told it.")
COMMENT_SILENCE = Setting(
    "idle_comment_silence_seconds", 1800, "Silence that must come before an idle comment.", limits=(1, 86400)
)
COMMENTS_A_DAY = Setting("idle_comments_a_day", 3, "The most idle comments in 24 hours.", limits=(1, 24))
QUIET_FROM = Setting("quiet_from_hour", 21, "The local hour from which there are no idle comments.", limits=(0, 23))
QUIET_UNTIL = Setting(
    "quiet_until_hour", 9, "The local hour at which they may begin again; the same hour means no pause.", limits=(0, 23)
)

STEERING: tuple[AnySetting, ...] = (
    JUDGE_EXCHANGES,
    IDLE_COMMENTS,
    COMMENT_SILENCE,
    COMMENTS_A_DAY,
    QUIET_FROM,
    QUIET_UNTIL,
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
