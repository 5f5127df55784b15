"""The error that is shown to the user as it stands."""


class JackyError(Exception):
    """A fault whose message is one line that names the cause and, where there is one, the cure."""
