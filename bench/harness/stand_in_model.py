"""Answers extraction's questions about the tests' plain sentences, as a good language model would."""

import json
import re

REWORDINGS = [
    (r"^I am\b", "The user is"),
    (r"^I have\b", "The user has"),
    (r"^I teach\b", "The user teaches"),
    (r"^I (\w+ed|gave)\b", r"The user \1"),
    (r"^I (\w+)\b", r"The user \1s"),
    (r"^My\b", "The user's"),
    (r"\bmy\b", "their"),
    (r"\bmoved to\b", "lives in"),
]
ONE_AT_A_TIME = re.compile(r"\b(?:lives? in|moved to|is in the|are on the)\b", re.IGNORECASE)


def answer(question):
    case = question.messages[-1]["content"]
    if question.options:
        return chances(float(len(ONE_AT_A_TIME.findall(case)) == 2))
    if told := re.fullmatch(r".*?[“„](?:\[(.*)\] )?(.*)[”“]\n\w+:", case):
        return "\n".join(notes(told[2], told[1] or ""))
    if told := re.fullmatch(r"Note: (?:\[(.*)\] )?(.*)\nAbout:", case):
        return about(told[2], told[1] or "")
    first, *others = re.findall(r"[^.]+", case)
    return first + "".join(f", {other.split(maxsplit=1 + ('user' in other))[-1]}" for other in others) + "."


def chances(outdated):
    return json.dumps({"replaces": outdated, "outdated": outdated})


def notes(said, before):
    someone = "".join(re.findall(r"\b(?!My|The|Jacky)[A-Z][a-z]+", before)[-1 if said.startswith("She") else 0 :][:1])
    for sentence in re.findall(r"\w[^.!?]*[.!]", said):
        line = re.sub(r"^(?:He|She)\b", someone, re.sub(r"^His\b", f"{someone}'s", sentence))
        for old, new in REWORDINGS:
            line = re.sub(old, new, line)
        yield line


def about(note, before):
    if bond := re.match(r"(?:(?:The user's|My) (\w+)|(\w+'s \w+)) (?:is )?([A-Z][a-z]+)", note):
        return f"{bond[3]}, {bond[1] or bond[2]}"
    return re.findall(r"\w+", before)[-1] if note.startswith("She ") else note.split()[0].removesuffix("'s")


def script_for(*said):
    """The same answers about these English turns, as rules of a scripted model. They go before any other."""
    written = [(words, note) for words in said for note in notes(words, "")]
    return [
        {"when": rf"(?s)^Old:.*{ONE_AT_A_TIME.pattern}.*New:.*{ONE_AT_A_TIME.pattern}", "say": ["replaces"]},
        {"when": "^Old:", "say": ["adds"]},
        {"when": "^The latest news:", "say": ["outdated"]},
        *({"when": rf"{re.escape(words)}”\nNotes:", "say": [" \n".join(notes(words, ""))]} for words in said),
        *(
            {"when": rf"{re.escape(text)}\nAbout:", "say": [about(note, "")]}
            for words, note in written
            for text in (note, words)
        ),
    ]
