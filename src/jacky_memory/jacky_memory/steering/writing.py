"""Has the language model write one sentence of a fixed shape about something that the user said."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass

from jacky_memory.asking.questions import Question, by_example

MAX_READ = 300  # characters of the user's words


@dataclass(frozen=True)
class Writing:
    instruction: str
    examples: Sequence[Sequence[str]]
    """The user's words, and the sentence without its opening."""
    opening: str = ""
    """With one, the model adds a few words and a full stop. With none it writes a question."""

    def question(self, words: str) -> Question:
        examples = [(said, self.opening + written) for said, written in self.examples]
        return by_example(self.instruction, examples, words[:MAX_READ], {"type": "string", "pattern": self._shape})

    def sentence(self, answer: str) -> str:
        """Empty if the answer has another shape; not every backend enforces a schema."""
        try:
            written = json.loads(answer)
        except ValueError:
            return ""
        fits = isinstance(written, str) and written.isprintable() and re.fullmatch(self._shape, written)
        return written if fits else ""

    @property
    def _shape(self) -> str:
        word = r'[^".!?:<{\\\n]'
        return rf"^{self.opening}{word}{{3,40}}\.$" if self.opening else rf"^{word}{{10,120}}\?$"
