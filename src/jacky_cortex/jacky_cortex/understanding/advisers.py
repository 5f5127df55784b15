"""The language model's part in a plan. It is shown the user's words and the tools, and nothing else."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Protocol

from jacky_common.languages.phrases import CODES
from jacky_common.tools import Example, Tool, arguments_schema
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.backends.control import Control
from jacky_cortex.backends.protocol import PLANNING_TOKENS, LanguageModel
from jacky_cortex.backends.reply import ReplyParser
from jacky_cortex.understanding import shortlists
from jacky_cortex.understanding.ranking import CANNOT, TALK
from jacky_cortex.understanding.usage import THAT, WELL_TAUGHT
from jacky_language.classifier import SHARED, part_of

INSTRUCTIONS = f"""You sort what a user says to a voice assistant. Reply with the one name below that fits. \
Choose a tool only if the user wants that very thing now.

{TALK}: Needs only an answer in words: chat, knowledge, advice, a remark, the past, a "don't".
{CANNOT}: A wish to do something that none of the tools below does."""
FILL = "{}\n\nArguments of {} as JSON:"
# As turns of a chat, examples gave a 3B model far better choices than in the system text.
NEAR_MISSES = {
    "I muted the laptop during the meeting yesterday.": TALK,
    "Don't skip this track.": TALK,
    "How long should lentils simmer?": TALK,
    "My neighbour plays his music far too loud.": TALK,
    "Ist das Garagentor zu?": TALK,
    "Why did you close the browser?": TALK,
    "Who won the cup last year?": TALK,
    "The flight takes nine hours.": TALK,
    "Ich habe gestern eine Liste geschrieben.": TALK,
    "What if I deleted all my notes?": TALK,
    "My cousin is a nurse in Leeds.": TALK,
    "Run me a hot bath.": CANNOT,
    "Text my brother that I'm late.": CANNOT,
    "Book me a haircut on Friday at three.": CANNOT,
    "I'm seeing the optician at two.": TALK,
    "Mach die Sauna wärmer.": CANNOT,
    "Change your accent.": CANNOT,
}
OF_THE_HOUSE = ("Ist das Garagentor zu?", "Mach die Sauna wärmer.")
"""Those that are no near misses once `switch_device` is on offer."""
MAX_TAUGHT = 36
"""Tools in the prompt's head. Any other is shown beside a request that it may serve."""
FEW = 8
"""So many tools with few examples are only compared, and not sorted first."""
LONGEST_REQUEST, LONGEST_LINE = 600, 300  # characters
_FILL_LESSONS = 4
_FILL_TOKENS = 200

Lesson = tuple[str, str]
"""What the user says, and what the model replies."""


class Adviser(Protocol):
    small: bool
    """Its word is weighed against the encoder's, and does not stand alone."""

    def choose(self, words: str, options: Sequence[str]) -> Mapping[str, float]:
        """A chance for some of the options; none if it has no view."""

    def fill(self, words: str, tool: Tool, schemas: Mapping[str, Mapping[str, Any]]) -> Mapping[str, Any]:
        """Values for some of these arguments. They are unchecked."""

    def sort(self, words: str) -> Mapping[str, float]:
        """A chance for talk and for each tool with few examples, where those are many."""
        return {}

    def compare(self, words: str, tools: Sequence[Tool]) -> Mapping[str, float]:
        """A chance for talk and for each of a few tools; none if it has no view."""
        return {}


class Planning:
    """The model's contexts for planning: one for each kind of prompt, made when it is first needed."""

    def __init__(self, model: LanguageModel) -> None:
        self.small = model.small
        self._model = model
        self._contexts: dict[int, LanguageModel] = {}

    def of(self, tokens: int = PLANNING_TOKENS) -> LanguageModel:
        if tokens not in self._contexts:
            self._contexts[tokens] = self._model.for_planning(live=True, tokens=tokens)
        return self._contexts[tokens]

    def forget(self) -> None:
        for context in set(self._contexts.values()) - {self._model}:
            context.forget()


class ModelAdviser(Adviser):
    def __init__(self, planning: Planning, tools: Sequence[Tool], control: Control) -> None:
        self.small = planning.small
        self.asked = 0
        self._planning, self._model, self._control = planning, planning.of(), control
        ranked = sorted(tools, key=lambda tool: (-len(_shown(tool)), tool.name))
        self._taught = [tool for tool in ranked if len(tool.examples) >= WELL_TAUGHT][:MAX_TAUGHT]
        self._unlisted = ranked[len(self._taught) :]
        self._sorts = FEW < len(self._unlisted) <= shortlists.MOST_SORTED

    def read_ahead(self) -> None:
        self._model.read_ahead(self._prompt("", ()), self._control)
        if self.small and self._unlisted:
            self._planning.of(shortlists.COMPARING_TOKENS).read_ahead(shortlists.comparing("", ()), self._control)
        if self.small and self._sorts:
            self._planning.of(shortlists.SORTING_TOKENS).read_ahead(
                shortlists.sorting("", self._unlisted), self._control
            )

    def sort(self, words: str) -> Mapping[str, float]:
        if not self._sorts:
            return {}
        model = self._planning.of(shortlists.SORTING_TOKENS)
        prompt = shortlists.sorting(words[:LONGEST_REQUEST], self._unlisted)
        if model.count(prompt) + _FILL_TOKENS > model.context_tokens:
            return {}
        self.asked += 1
        return model.choose(prompt, [TALK, *(tool.name for tool in self._unlisted)], self._control)

    def compare(self, words: str, tools: Sequence[Tool]) -> Mapping[str, float]:
        self.asked += 1
        names = {shortlists.NONE: TALK} | dict(zip(shortlists.LETTERS, (tool.name for tool in tools), strict=False))
        prompt = shortlists.comparing(words[:LONGEST_REQUEST], tools)
        chances = self._planning.of(shortlists.COMPARING_TOKENS).choose(prompt, list(names), self._control)
        return {names[letter]: chance for letter, chance in chances.items()}

    def choose(self, words: str, options: Sequence[str]) -> Mapping[str, float]:
        self.asked += 1
        return self._model.choose(self._prompt(words[:LONGEST_REQUEST], options), options, self._control)

    def fill(self, words: str, tool: Tool, schemas: Mapping[str, Mapping[str, Any]]) -> Mapping[str, Any]:
        self.asked += 1
        asked = self._prompt(FILL.format(words[:LONGEST_REQUEST], tool.name), [tool.name])
        schema = arguments_schema(**schemas)
        text = "".join(self._model.stream(replace(asked, schema=schema, max_tokens=_FILL_TOKENS), self._control))
        try:
            return dict(json.loads(text))
        except (ValueError, TypeError, RecursionError):  # it ran out of tokens, or its server enforces no schema
            return {}

    def _prompt(self, text: str, names: Sequence[str]) -> Prompt:
        beside = [tool for tool in self._unlisted if tool.name in names]
        lessons = [*self._lessons, *_introduction(beside)]
        shown = (each for said, reply in lessons for each in (Message("user", said), Message("assistant", reply)))
        return Prompt(
            system="\n".join([INSTRUCTIONS, *(f"{tool.name}: {tool.description}" for tool in self._taught)]),
            messages=(*shown, Message("user", text)),
            head_messages=2 * len(self._lessons),
            planning=True,
        )

    @cached_property
    def _lessons(self) -> list[Lesson]:
        has_house = any(tool.name == "switch_device" for tool in self._taught)
        chosen, filled = [miss for miss in NEAR_MISSES.items() if not (has_house and miss[0] in OF_THE_HOUSE)], []
        for tool in self._taught:
            whole = [each for each in _shown(tool) if THAT not in each.arguments.values()] or tool.examples
            chosen += [(whole[len(whole) // share].request, tool.name) for share in (7, 2)]
            if whole[0].arguments and "$" not in str(whole[0].arguments):
                filled += [(FILL.format(whole[0].request, tool.name), json.dumps(whole[0].arguments))]
        return sorted(chosen + filled[:_FILL_LESSONS], key=lambda lesson: zlib.crc32(ascii(lesson).encode()))


class ScriptAdviser(Adviser):
    """A scripted model's view is the calls in its script. So planning uses up none of its rounds."""

    small = True

    def __init__(self, script: str, tools: Sequence[Tool]) -> None:
        parser = ReplyParser(tools)
        parser.feed(script)
        parser.finish()
        self._calls = parser.calls

    def choose(self, words: str, options: Sequence[str]) -> Mapping[str, float]:
        return {call.name: 1 for call in self._calls if call.name in options}

    def fill(self, words: str, tool: Tool, schemas: Mapping[str, Mapping[str, Any]]) -> Mapping[str, Any]:
        return next((call.arguments for call in self._calls if call.name == tool.name), {})


class NoAdviser(Adviser):
    """Where there is no language model, the encoder decides alone."""

    small = True

    def choose(self, words: str, options: Sequence[str]) -> Mapping[str, float]:
        return {}

    def fill(self, words: str, tool: Tool, schemas: Mapping[str, Mapping[str, Any]]) -> Mapping[str, Any]:
        return {}


def _shown(tool: Tool) -> list[Example]:
    """A language that is learned apart leaves the prompt as it is."""
    apart = {code for code in CODES if part_of(code) != SHARED}
    return [example for example in tool.examples if example.language not in apart]


def _introduction(tools: Sequence[Tool]) -> Iterator[Lesson]:
    """Each token costs time, so a tool's description is its example."""
    return ((_line(tool), tool.name) for tool in tools)


def _line(tool: Tool) -> str:
    def argument(name: str, schema: Mapping[str, Any]) -> str:
        about = "|".join(map(str, schema.get("enum", ()))) or schema.get("description")
        return f"{name}: {about}" if about else name

    arguments = ", ".join(argument(name, schema) for name, schema in tool.parameters.get("properties", {}).items())
    return " ".join(f"{tool.description or tool.name.replace('_', ' ')} ({arguments})".removesuffix("()").split())[
        :LONGEST_LINE
    ]
