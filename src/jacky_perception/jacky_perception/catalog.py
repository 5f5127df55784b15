"""The sight tools as the model and the guard see them. Every word of a description costs time in each prompt."""

from jacky_common.tools import Example, Tool
from jacky_perception.language import PERSON, languages, split


def _tool(name: str, description: str, request: str) -> Tool:
    asks, around = [], []
    for language in languages().values():
        words = language.table["tools"][name]
        asks += split(words["asks"])
        around += split(words["around"])
        for kind in language.table["things"] if words.get("things") else ():
            if kind != PERSON:
                around += language.names(kind)
                asks += [ask.format(language.counted(kind, 0).lower()) for ask in split(words.get("counting", ""))]
    return Tool(
        name=name,
        description=description,
        changes_world=False,
        objects=tuple(dict.fromkeys(word.lower() for word in around)),
        states=tuple(asks),
        examples=(Example(request, {}),),
    )


# None takes an argument: each reads the request itself, which spares a small model a round of choosing.
TOOLS: tuple[Tool, ...] = (
    _tool("see_people", "See who is here, where, and in what posture.", "Is anyone there?"),
    _tool("measure_distance", "Measure how far away the thing asked about is.", "How far away is the sofa?"),
    _tool("look", "See what is in view.", "What do you see?"),
)
