"""A session lasts while the link holds. The relay pings the robot with its name, and the robot answers with the same.

What a cut link held back may still arrive when its reply is over. So each sound carries its session in front of its
turn's id, and the robot plays none of another. No time is ever compared between the two machines.
"""

PING_SECONDS = 0.1
PAUSE_SECONDS = 0.5
"""Without a ping, after which the robot pauses: nobody could interrupt it, or count what it plays."""
LOST_SECONDS = 3.0
"""Without a ping or its answer, after which the session is over, and its replies with it."""


def tagged(session: str, turn_id: str) -> str:
    return f"{session}/{turn_id}"


def untagged(session: str, tag: str) -> str:
    """The turn's id; empty if it is not of this session."""
    own, _, turn_id = tag.partition("/")
    return turn_id if session and own == session else ""
