"""The sight tools as the model and the guard see them. Every word of a description costs time in each prompt."""

from collections.abc import Mapping
from typing import Any

from jacky_common.tools import Example, Tool, arguments_schema
from jacky_perception.language import languages, split


def _tool(name: str, description: str, example: Example, /, **schemas: Mapping[str, Any]) -> Tool:
    def words(kind: str) -> tuple[str, ...]:
        lists = (split(language.table["tools"][name][kind]) for language in languages().values())
        return tuple(dict.fromkeys(word for part in lists for word in part))

    return Tool(
        name=name,
        description=description,
        parameters=arguments_schema(**schemas),
        changes_world=False,
        verbs=words("verbs"),
        objects=words("objects"),
        examples=(example,),
    )


TOOLS: tuple[Tool, ...] = (
    _tool("see_people", "See who is here, where, and in what posture.", Example("Is anyone there?", {})),
    _tool(
        "measure_distance",
        "Measure how far away something is.",
        Example("How far away is the sofa?", {"thing": "sofa"}),
        thing={"type": "string", "maxLength": 80, "default": ""},
    ),
    _tool("look", "See what is in view.", Example("What do you see?", {})),
)
