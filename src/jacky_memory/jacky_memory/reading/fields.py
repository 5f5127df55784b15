"""The fields that a fact can have, and how many values each takes."""

from jacky_memory.language.keywords import key_set
from jacky_memory.store.records import Fact

GENDERS = {
    **dict.fromkeys(["girlfriend", "wife", "mother", "sister", "daughter", "aunt", "niece"], "f"),
    **dict.fromkeys(["grandmother", "granddaughter", "mother_in_law", "sister_in_law"], "f"),
    **dict.fromkeys(["boyfriend", "husband", "father", "brother", "son", "uncle", "nephew"], "m"),
    **dict.fromkeys(["grandfather", "grandson", "father_in_law", "brother_in_law"], "m"),
}
COUPLES = frozenset({"girlfriend", "boyfriend", "wife", "husband", "partner"})
MANY_VALUED = frozenset({"likes", "dislikes"})
ONE_OF_A_KIND = COUPLES | {"mother", "father", "boss"}
CATEGORIES = {
    **dict.fromkeys(["name", "home", "origin", "age", "birthday"], "personal"),
    **dict.fromkeys(["job", "employer"], "work"),
    **dict.fromkeys(MANY_VALUED, "interests"),
}
SINGLE_VALUED = CATEGORIES.keys() - MANY_VALUED


def akin(relation: str) -> frozenset[str]:
    """The relations that someone who asks for this one may mean. A German "Freund" may be a friend or a partner."""
    return COUPLES | {"friend"} if relation in COUPLES | {"friend"} else frozenset({relation})


def withdraws(words: str, fact: Fact) -> bool:
    """Whether these words name the fact's value."""
    return bool(key_set(fact.value)) and key_set(fact.value) <= key_set(words)
