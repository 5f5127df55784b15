"""Whether a sentence of the model's says only what it was given."""

import re

from jacky_language.quantities import numbers
from jacky_language.words import listed, plain
from jacky_memory.language.keywords import frequency, key_set, stem
from jacky_memory.language.lexicon import named

_PLAIN_WORD = 5.1
"""On the Zipf scale. A note needs "lives" and "likes", which have more; "married" has less, and must have been said."""
_RARE_WORD = 4.0  # "telescope" and most names have less
_MAX_ADDED = 2  # plain words
_ALIKE = 5  # letters that "allergy" and "allergic" start with


def is_grounded(sentence: str, given: str, language: str) -> bool:
    """Its numbers, names and telling words are all in `given`. What has a capital counts as a name."""
    said = key_set(given) | key_set(named(language).phrases["user"])
    words = re.findall(r"[^\W\d_]+", re.sub(r"\d\w*", "", sentence))
    added = [word for word in words if not _is_among(word, said, language) and not numbers(word)]
    is_plain = all(word.islower() and _commonest(word, language) >= _PLAIN_WORD for word in added)
    return is_plain and len(added) <= _MAX_ADDED and _figures(sentence) <= _figures(given)


def keeps_all(joined: str, given: str, language: str) -> bool:
    """Nothing of `given` is lost in it, and nothing is added."""
    is_whole = key_set(given) - key_set(named(language).phrases["user"]) <= key_set(joined)
    return is_whole and negations(joined) == negations(given) and is_grounded(joined, given, language)


def has_details(sentence: str, notes: str, language: str) -> bool:
    """Whether it has a number or a rare word that the notes lack."""
    noted = key_set(notes)
    words = [word for word in re.findall(r"[^\W\d_]+", sentence) if not _is_among(word, noted, language)]
    return bool(_figures(sentence) - _figures(notes) - {1}) or any(_commonest(w, language) < _RARE_WORD for w in words)


def negations(text: str) -> int:
    return sum(map(listed("negation").__contains__, plain(text).split()))


def _is_among(word: str, said: frozenset[str], language: str) -> bool:
    """Also as the end of a compound: a walnut is a nut."""
    own = stem(word.lower())
    is_empty = word.lower() in named(language).stop_words
    return is_empty or own in said or any(other[:_ALIKE] == own[:_ALIKE] or other.endswith(own) for other in said)


def _commonest(word: str, language: str) -> float:
    return max(frequency(word, language), frequency(word.removesuffix("s"), language))


def _figures(text: str) -> set[float]:
    """However they are written: "fifty" and "50", "the 17th" and "17."."""
    return {*numbers(text), *map(float, re.findall(r"\d{1,15}", text))}
