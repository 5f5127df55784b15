"""Whose turn some speech is."""

import math
from dataclasses import dataclass

from jacky_common.files.paths import VISITOR

STAYS_SECONDS = 120.0


@dataclass(frozen=True)
class Who:
    name: str = ""
    """Of the profile that the voice fits."""
    workspace: str = ""
    """A guest's."""


NOT_SURE, STRANGER = Who(), Who(workspace=VISITOR)


class AtTheMicrophone:
    """A guest's "yes" is too short to know them by, so a guest stays one until the owner is heard, or for a while."""

    def __init__(self) -> None:
        self._workspace, self._since = "", -math.inf

    def taken_for(self, who: Who, now: float) -> Who:
        return Who(workspace=self._workspace) if who == NOT_SURE and now - self._since < STAYS_SECONDS else who

    def spoke(self, who: Who, now: float) -> None:
        if who != NOT_SURE:
            self._workspace, self._since = who.workspace, now
