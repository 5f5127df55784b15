"""A small model's prompts for tools that bring only a description. Among Jacky's own it mostly overlooks them."""

from collections.abc import Iterable, Sequence

from jacky_common.tools import Tool
from jacky_cortex.backends.chat import Message, Prompt
from jacky_cortex.understanding.fitting import spelt
from jacky_cortex.understanding.ranking import TALK

LETTERS, NONE = "ABCDEFGH", "X"
SORTING_TOKENS, COMPARING_TOKENS = 4096, 2048
MOST_SORTED = 80  # tools
_LONGEST_LINE = 150  # characters
_OTHERWISE = """If the user only chats, tells of the past or of others, gives an opinion or says "don't", or if no \
tool fits, reply: """
_ROLE = "You are the switchboard of a voice assistant."
_WANTED = "that does what the user wants, or that finds the answer to their question."
_TOOLS = {
    "water_plants": "Water the plants in a flower bed.",
    "get_tide": "Tell the time of the next high tide at a harbour.",
    "book_court": "Book a tennis court at the club.",
    "get_soil_moisture": "Read how damp the soil of a bed is.",
    "cancel_booking": "Cancel a booking by its number.",
    "list_bookings": "List the member's coming bookings.",
    "rename_photo": "Give a photo a new title.",
    "search_photos": "Find photos by place, person or date.",
    "feed_cat": "Dispense a portion of cat food.",
}
_LESSONS = (  # the words, the tools beside them by their place above, and the one that is meant
    ("The roses look thirsty, give them a drink.", (3, 1, 0, 8), "water_plants"),
    ("I watered the garden for an hour yesterday.", (0, 3, 8, 1), TALK),
    ("When can we get the boat out of Whitby?", (1, 2, 5, 3), "get_tide"),
    ("Something came up, so number 52 is off.", (5, 2, 7, 4), "cancel_booking"),
    ("Don't book the court, it's going to rain.", (2, 4, 5, 1), TALK),
    ("Ich will am Freitag mit Jo Tennis spielen.", (5, 2, 4, 6), "book_court"),
    ("Have I still got those snaps from Crete?", (6, 7, 8, 5), "search_photos"),
    ("What is the capital of Peru?", (1, 7, 3, 0), TALK),
    ("Tibbles hasn't had her dinner yet.", (8, 0, 3, 6), "feed_cat"),
    ("Tennis is such an expensive hobby.", (2, 4, 5, 1), TALK),
    ("That one should really be called Sunset.", (7, 5, 6, 4), "rename_photo"),
    ("How do I grow tomatoes?", (0, 3, 7, 8), TALK),
)
_SORTED_BY = 3  # of the tools above


def sorting(words: str, tools: Sequence[Tool]) -> Prompt:
    """Among all. Only the words are new in it, so it is quick. The tools stay out of the head that is kept on disk."""
    own = dict(list(_TOOLS.items())[:_SORTED_BY])
    lines = [*(f"{name}: {about}" for name, about in own.items()), *(f"{tool.name}: {_about(tool)}" for tool in tools)]
    return Prompt(
        system=f"{_ROLE} Reply with the name of the one tool {_WANTED} {_OTHERWISE}{TALK}",
        facts="\n".join(["Tools:", *lines]),
        messages=(
            *_turns((said, meant) for said, _, meant in _LESSONS if meant in (*own, TALK)),
            Message("user", words),
        ),
        planning=True,
    )


def comparing(words: str, tools: Sequence[Tool]) -> Prompt:
    """Among a few that stand right before the words. A letter has no likelier start than another, as a name has."""

    def asking(said: str, lines: Iterable[str]) -> str:
        return "\n".join(
            [*(f"{letter}) {line}" for letter, line in zip(LETTERS, lines, strict=False)), f'User: "{said}"']
        )

    lessons = []
    for said, places, meant in _LESSONS:
        names = [list(_TOOLS)[at] for at in places]
        letter = LETTERS[names.index(meant)] if meant in names else NONE
        lessons.append((asking(said, (f"{spelt(name)}: {_TOOLS[name]}" for name in names)), letter))
    return Prompt(
        system=f"{_ROLE} Each time you get some tools and a user's words. "
        f"Reply with the letter of the tool {_WANTED} {_OTHERWISE}{NONE}",
        messages=(*_turns(lessons), Message("user", asking(words, (f"{spelt(t.name)}: {_about(t)}" for t in tools)))),
        head_messages=2 * len(lessons),
        planning=True,
    )


def _about(tool: Tool) -> str:
    return " ".join(tool.description.split()).partition(". ")[0][:_LONGEST_LINE]


def _turns(lessons: Iterable[tuple[str, str]]) -> list[Message]:
    return [each for said, reply in lessons for each in (Message("user", said), Message("assistant", reply))]
