"""The texts that the last calls replaced, so that they can be put back. They are in no receipt and on no disk."""

from collections import OrderedDict
from dataclasses import dataclass

from jacky_common.files import forgetting, paths

REMEMBERED = 16


@dataclass(frozen=True)
class Replacement:
    before: str
    after: str


class Replaced:
    """A `place` is a note's title, or empty for the clipboard."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, str], Replacement] = OrderedDict()
        self._epoch = 0

    def keep(self, call_id: str, place: str, replacement: Replacement) -> None:
        self.obey_epoch()
        self._kept[call_id, place] = replacement
        if len(self._kept) > REMEMBERED:
            self._kept.popitem(last=False)

    def by(self, call_id: str, place: str) -> Replacement | None:
        self.obey_epoch()
        return self._kept.get((call_id, place))

    def obey_epoch(self) -> None:
        if (epoch := forgetting.epoch(paths.OWNER)) != self._epoch:
            self._epoch = epoch
            self._kept.clear()
