"""What a clause does to a command beside it, learned from `examples/clauses.toml`."""

from jacky_common.languages.examples import read_examples
from jacky_cortex.understanding.reading import Groups, Reader, Reading


class Asides:
    def __init__(self, reader: Reader) -> None:
        found = read_examples("clauses")
        groups = [[example.request for example in found[name]] for name in ("aside", "frame")]
        self._scores = Groups("clauses", groups, reader)

    def __call__(self, clause: Reading) -> float:
        """About 1 for mere chat, as "I'm shattered" is, and about -1 for "He said" or "If it freezes"."""
        aside, frame = self._scores(clause).tolist()
        return float(aside - frame)
