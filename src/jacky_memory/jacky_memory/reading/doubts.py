"""The question that the language model is asked about a clause that no wording of its language covers."""

import json
from dataclasses import replace

import jsonschema

from jacky_memory.asking.questions import Question, by_example
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import named
from jacky_memory.reading.fields import CATEGORIES, MANY_VALUED
from jacky_memory.store.records import Fact, State, Statement

SMALL_TALK = "smalltalk"
KINDS = {"home": "home", "job": "job", "likes": "likes", "dislikes": "dislikes", "fact": "", SMALL_TALK: ""}
"""The model's word, and the field that it stands for."""

_INSTRUCTION = (
    "Label each sentence. home: where someone lives. job: their work. likes, dislikes: tastes and hobbies. "
    "fact: anything else worth keeping. smalltalk: passing moods and chatter."
)
_EXAMPLES = (
    ("Eva put down roots in Graz.", "home", "Graz"),
    ("The user is so tired.", SMALL_TALK, "tired"),
    ("Tim hat eine Schwäche für Schach.", "likes", "Schach"),
    ("Eva flew to Oslo.", "fact", "Oslo"),
    ("Das Wetter ist schön.", SMALL_TALK, "schön"),
    ("Der Nutzer hat drei Enkel.", "fact", "drei Enkel"),
    ("The user takes insulin.", "fact", "insulin"),
)
_LONGEST_VALUE = 3  # words
_MAX_WORDS = 20


def question(fact: Fact, *, may_drop: bool = True) -> Question:
    """Every answer is a choice."""
    properties = {
        "kind": {"enum": [kind for kind in KINDS if may_drop or kind != SMALL_TALK]},
        "what": {"enum": _spans(fact.value)},
    }
    schema = {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}
    examples = [(sentence, {"kind": kind, "what": value}) for sentence, kind, value in _EXAMPLES]
    return by_example(_INSTRUCTION, examples, fact.text, schema)


def _spans(value: str) -> list[str]:
    words = [word.strip(",;:") for word in value.split()[:_MAX_WORDS]]
    runs = (words[at : at + size] for at in range(len(words)) for size in range(1, _LONGEST_VALUE + 1))
    spans = (" ".join(run) for run in runs if key_set(run[0]) and key_set(run[-1]))
    return list(dict.fromkeys(span for span in spans if span in value)) or [value]


def as_it_stands(fact: Fact) -> Fact:
    return replace(fact, state=State.CURRENT)


def resolved(fact: Fact, answer: str) -> Statement | None:
    """None for small talk; `ValueError` for an answer outside the choices.

    The sentence stays the speaker's, and a guess supersedes only if they said that something has changed. So a wrong
    label never makes a wrong fact.
    """
    choice = json.loads(answer)
    if not jsonschema.Draft202012Validator(question(fact).schema).is_valid(choice):
        raise ValueError("the answer is not one of the choices")
    if choice["kind"] == SMALL_TALK:
        return None
    fact = as_it_stands(fact)
    if not (field := KINDS[choice["kind"]]):
        return Statement(fact)
    corrects = bool(named(fact.language).grammar.change.search(fact.quote))
    fact = replace(fact, field=field, value=choice["what"], category=fact.category or CATEGORIES[field])
    return Statement(fact, sole=corrects and field not in MANY_VALUED)
