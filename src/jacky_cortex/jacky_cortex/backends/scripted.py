"""A model that says what a YAML file tells it to, for tests and benchmarks. It obeys no grammar, so it can lie."""

import re
from collections.abc import Generator
from pathlib import Path

import yaml
from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from jacky_common.errors import JackyError
from jacky_cortex.backends.chat import NOTES_END, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.protocol import LanguageModel


class Rule(BaseModel, extra="forbid"):
    when: re.Pattern[str] = re.compile("")
    """Searched in the user's last words."""
    noted: re.Pattern[str] = re.compile("")
    """Searched in what memory adds to the prompt."""
    say: list[str] = Field(min_length=1)
    """The raw output of each round of the turn; the last one repeats."""
    seconds_per_token: float = 0


class ScriptedModel(LanguageModel):
    small = True

    def __init__(self, file: Path, context_tokens: int) -> None:
        try:
            self._rules = TypeAdapter(list[Rule]).validate_python(yaml.safe_load(file.read_bytes()))
        except (OSError, yaml.YAMLError, ValidationError) as error:
            raise JackyError(f"The script {file} cannot be used: {' '.join(str(error).split())[:300]}") from error
        self.context_tokens = context_tokens

    def stream(self, prompt: Prompt, control: Control) -> Generator[str, None, None]:
        if rule := self._rule(prompt):
            for piece in re.findall(r"\s*\S{1,6}", rule.say[min(prompt.round, len(rule.say) - 1)]):
                control.sleep(rule.seconds_per_token)
                yield piece

    def script(self, prompt: Prompt) -> str | None:
        return "\n".join(rule.say) if (rule := self._rule(prompt)) else None

    def _rule(self, prompt: Prompt) -> Rule | None:
        newest = next((message.content for message in reversed(prompt.messages) if message.role == "user"), "")
        request = newest.split(NOTES_END, 1)[-1]
        notes = f"{prompt.facts}\n{newest.removesuffix(request)}"
        fitting = (
            r for r in self._rules if re.search(r.when.pattern, request, re.IGNORECASE) and r.noted.search(notes)
        )
        return next(fitting, None)
