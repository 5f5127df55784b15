"""The tools that memory offers."""

from pathlib import Path

from jacky_common.files.examples import read_examples
from jacky_common.tools import ONLY_UNDOES, Tool, arguments_schema
from jacky_common.wordings import LEARN_TOOL, MAX_WORDS, UNLEARN_TOOL
from jacky_memory.store.records import MAX_FACT

_WORDS = {"type": "string", "minLength": 1, "maxLength": 200}
_EXAMPLES = read_examples(Path(__file__).with_name("examples"))
_OBJECTS = ("memory", "fact", "gedächtnis", "erinnerung")

REMEMBER = Tool(
    name="remember",
    description="Keep a fact for good, when asked to.",
    parameters=arguments_schema(fact={**_WORDS, "maxLength": MAX_FACT, "x-that": "request"})
    | {"x-question": {"en": "Shall I remember that?", "de": "Soll ich mir das merken?"}},
    for_guests=True,
    verbs=("remember", "memorize", "memorise", "merken", "merk", "merke", "gemerkt", "einprägen"),
    objects=_OBJECTS,
    states=("remembered", "memorized", "gemerkt"),
    examples=_EXAMPLES["remember"],
)
SEARCH = Tool(
    name="search_memory",
    description="Search past conversations.",
    parameters=arguments_schema(query=_WORDS),
    changes_world=False,
    for_guests=True,
    verbs=("recall", "durchsuchen", "durchsuche"),
    objects=_OBJECTS,
    examples=_EXAMPLES["search_memory"],
)
FORGET = Tool(
    name="forget",
    description="Erase a memory.",
    parameters=arguments_schema(about=_WORDS)
    | {"x-question": {"en": 'Shall I forget "{about}" for good?', "de": "Soll ich „{about}“ für immer vergessen?"}},
    for_guests=True,
    verbs=("forget", "erase", "vergessen", "vergiss"),
    objects=_OBJECTS,
    states=("forgotten", "erased", "vergessen"),
    examples=_EXAMPLES["forget"],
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
