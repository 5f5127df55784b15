"""A sound device that is no card of this machine, such as a browser tab. It sets the pace with what it sends."""

from collections import deque

SILENT_SECONDS = 2.0
"""After which the device counts as gone, and the sound card takes over again."""


class Remote:
    def __init__(self) -> None:
        self.device = ""
        """The one in use; empty if there is none."""
        self._heard_at = 0.0
        self._ousted: deque[str] = deque(maxlen=16)

    def admits(self, device: str, now: float) -> bool:
        """The newest device has the sound, and one that it has replaced does not get it back."""
        if not device or device in self._ousted:
            return False
        if self.device not in ("", device):
            self._ousted.append(self.device)
        self.device, self._heard_at = device, now
        return True

    def leaves(self, device: str) -> None:
        if device == self.device:
            self.device = ""

    def tend(self, now: float) -> None:
        if now - self._heard_at > SILENT_SECONDS:
            self.device = ""
