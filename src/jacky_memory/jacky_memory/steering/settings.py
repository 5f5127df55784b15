"""The memory node's settings for judgements and idle comments."""

from jacky_common.settings import AnySetting, Setting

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
