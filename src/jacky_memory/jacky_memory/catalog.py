"""The tools that memory offers."""

from typing import Any

from jacky_common.languages.examples import read_examples
from jacky_common.languages.phrases import tables
from jacky_common.tools import ONLY_UNDOES, Tool, arguments_schema
from jacky_common.wordings import LEARN_TOOL, MAX_WORDS, UNLEARN_TOOL
from jacky_memory.store.records import MAX_FACT

_WORDS = {"type": "string", "minLength": 1, "maxLength": 200}
_EXAMPLES = read_examples("memory")


def _claim_words(tool: str) -> dict[str, Any]:
    entries = [table["tools"][tool] for table in tables("memory").values()]
    return {kind: tuple(w for entry in entries for w in entry[kind].split()) for kind in ("verbs", "objects", "states")}


def _question(tool: str) -> dict[str, Any]:
    return {"x-question": {code: table["tools"][tool]["whether"] for code, table in tables("memory").items()}}


REMEMBER = Tool(
    name="remember",
    description="Keep a fact for good, when asked to.",
    parameters=arguments_schema(fact={**_WORDS, "maxLength": MAX_FACT, "x-that": "request"}) | _question("remember"),
    for_guests=True,
    examples=_EXAMPLES["remember"],
    **_claim_words("remember"),
)
SEARCH = Tool(
    name="search_memory",
    description="Search past conversations.",
    parameters=arguments_schema(query=_WORDS),
    changes_world=False,
    for_guests=True,
    examples=_EXAMPLES["search_memory"],
    **_claim_words("search_memory"),
)
FORGET = Tool(
    name="forget",
    description="Erase a memory.",
    parameters=arguments_schema(about=_WORDS) | _question("forget"),
    for_guests=True,
    examples=_EXAMPLES["forget"],
    **_claim_words("forget"),
)

_CALL = arguments_schema(tool={"type": "string", "maxLength": 80}, arguments={"type": "object"})
LEARN = Tool(
    name=LEARN_TOOL,
    description="Keep what some words of the owner's are to do.",
    parameters=arguments_schema(
        words={**_WORDS, "maxLength": MAX_WORDS},
        means={**_WORDS, "maxLength": MAX_FACT},
        calls={"type": "array", "items": _CALL, "maxItems": 8},
    )
    | {ONLY_UNDOES: True},
)
UNLEARN = Tool(
    name=UNLEARN_TOOL,
    description="Take back a wording that was taught.",
    parameters=arguments_schema(id=_WORDS) | {ONLY_UNDOES: True},
)

TOOLS: tuple[Tool, ...] = (REMEMBER, SEARCH, FORGET, LEARN, UNLEARN)
