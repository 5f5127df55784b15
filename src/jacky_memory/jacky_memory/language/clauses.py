"""A sentence cut into clauses that each say one thing."""

import unicodedata

from jacky_memory.language.lexicon import Language

MAX_SENTENCE = 600
"""Characters. A longer one is no speech; it stays searchable as a turn, and yields no facts."""


def asserted(sentence: str, language: Language) -> str:
    """What a sentence states, in plain word order and without its lead-in; empty for a question or a command."""
    if len(sentence) > MAX_SENTENCE:
        return ""
    rest = sentence = " ".join(unicodedata.normalize("NFC", sentence).replace("’", "'").split())
    while lead_in := language.grammar.preface.match(rest):
        rest = rest[lead_in.end() :]
    if language.grammar.reported.search(sentence.removesuffix(rest)):
        rest = rest.rstrip("?")
    if language.grammar.question.search(rest):
        return ""
    if rest.islower():
        rest = language.grammar.uncased_name.sub(lambda name: name[0].title(), rest)
    return language.rewrite("sentence", rest.rstrip(" .!…"))


def clauses(sentence: str, language: Language) -> list[str]:
    """ "And" parts two clauses only if each side has a verb; otherwise it is within a list."""

    def is_clause(words: str) -> bool:
        return bool(language.verb.search(words) or language.grammar.opener.match(words))

    first, *others = language.grammar.joint.split(sentence)
    found = [first]
    for joint, piece in zip(others[::2], others[1::2], strict=True):
        if language.verb.search(found[-1]) and is_clause(piece):
            found.append(piece)
        else:
            found[-1] += joint + piece
    return list(filter(None, (_plain(clause, language, opens=not at) for at, clause in enumerate(found))))


def _plain(clause: str, language: Language, *, opens: bool) -> str:
    clause = language.grammar.filler.sub("", clause).strip(" ,")
    while lead_in := language.grammar.preface.match(clause):
        clause = clause[lead_in.end() :]
    first = clause.partition(" ")[0]
    if len(first) > 1 and first.lower() in language.stop_words:  # it may be moved to the middle
        clause = first.lower() + clause.removeprefix(first)
    if opens:
        clause = language.rewrite("opening", clause)
    return " ".join(language.rewrite("clause", clause).split())


def sentence_case(text: str) -> str:
    text = text.strip()
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?", "。")) else ".")
