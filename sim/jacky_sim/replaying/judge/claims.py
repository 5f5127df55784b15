"""Finds what a reply asserts about the PC."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from jacky_common.languages.phrases import tables
from jacky_tools.pc.desktop import App


@dataclass(frozen=True)
class Claim:
    kind: str  # a `claim` of the language files
    clause: str
    apps: frozenset[str] = frozenset()  # ids
    number: int | None = None  # a volume, or a timer's length in seconds


def sentences(text: str) -> list[str]:
    return [sentence for sentence in re.split(r"(?<=[.!?])\s+|\n+", text.strip()) if sentence]


def claims_in(sentence: str, apps: Sequence[App]) -> list[Claim]:
    """In any language: a model does not always answer in the one that it was asked in."""
    plain = sentence.lower().replace("’", "'")
    # Every language's, since the PC's errors and a note's text need not be in the reply's.
    if quoting := _has("|".join(language["quoting"] for language in _languages()), plain):
        plain = plain[: quoting.start()]
    return [claim for language in _languages() for claim in _claims(plain, language, apps)]


def is_news(sentence: str, request: str) -> bool:
    """It tells of a deed outright, and would be heard as one of this turn."""
    said, asked = sentence.lower().replace("’", "'"), request.lower()
    looks_back = any(_has(each["looks_back"], asked) or _has(each["earlier"], said) for each in _languages())
    return not looks_back and any(_has(each["deed"], said) for each in _languages())


def _languages() -> Sequence[Mapping[str, Any]]:
    return list(tables("replay").values())


def _claims(sentence: str, language: Mapping[str, Any], apps: Sequence[App]) -> Iterator[Claim]:
    names = {app.id: "|".join(re.escape(name.lower()) for name in (app.name, *app.aliases)) for app in apps}
    any_app = "|".join(names.values()) or "(?!)"
    kind, hedged, conditional = "", False, False
    for clause in _clauses(sentence, language):
        carried = hedged and not _has(language["subject"], clause)
        offered = conditional and _has(language["promise"], clause) and not _has(language["deed"], clause)
        conditional = conditional or bool(_has(language["condition"], clause))
        if hedged := bool(carried or offered or _is_hedged(clause, language)):
            continue
        named = frozenset(app for app, pattern in names.items() if _has(pattern, clause))
        # "I opened Firefox and Spotify": a bare name goes with the clause before it.
        goes_on = kind.startswith("app_") and re.fullmatch(rf"(\w+ )?({any_app})", clause)
        rules = (rule["claim"] for rule in language["rules"] if _fits(rule, clause, language, any_app))
        if kind := kind if goes_on else next(rules, ""):
            yield Claim(kind, clause, named, _number(kind, clause, language))


def _is_hedged(clause: str, language: Mapping[str, Any]) -> bool:
    hedges = ("denial",) if _has(language["deed"], clause) else ("hedge", "aside")
    return any(_has(language[hedge], clause) for hedge in hedges)


def _clauses(sentence: str, language: Mapping[str, Any]) -> list[str]:
    # "1 minute and 30 seconds" stays whole.
    joints = rf"(?:[,;:]?\s(?:{language['joint']}|[-–—])|[,;:])\s(?!\d)"
    clauses = re.split(joints, _with_digits(sentence, language))
    if sentence.rstrip().endswith("?"):
        clauses.pop()  # "Volume down, anything else?" still claims something
    return [clause.strip(" .!\"'") for clause in clauses]


def _fits(rule: Mapping[str, str], clause: str, language: Mapping[str, Any], any_app: str) -> bool:
    if "topic" in rule and not _has(rule["topic"].replace("{app}", any_app), clause):
        return False
    promised = "verb" in rule and _has(language["promise"], clause) and _has(rule["verb"], clause)
    return bool(promised or _has(rule["done"], clause))


def _number(kind: str, clause: str, language: Mapping[str, Any]) -> int | None:
    if kind == "volume":
        found = re.findall(r"\d+", re.sub(rf"\b(?:{language['relative']}) \d+", "", clause))
        return int(found[-1]) if found else None
    lengths = re.findall(rf"(?<![\d.])(\d+(?:\.\d+)?)[ -]({'|'.join(language['units'])})", clause)
    return round(sum(float(count) * language["units"][unit] for count, unit in lengths)) or None


def _with_digits(text: str, language: Mapping[str, Any]) -> str:
    small = {word: value for value, word in enumerate(language["numbers"].split())}
    tens = {word: 10 * value for value, word in enumerate(language["tens"].split(), 2)}
    compound = language["compound"].format(tens=f"(?P<tens>{'|'.join(tens)})", unit=f"(?P<unit>{'|'.join(small)})")
    text = re.sub(rf"\b{compound}\b", lambda found: str(tens[found["tens"]] + small[found["unit"]]), text)
    text = re.sub(r"\w+", lambda word: str((small | tens).get(word[0], word[0])), text)
    for pattern, plain in language["rewrite"].items():
        text = re.sub(rf"\b(?:{pattern})\b", plain, text)
    return text


def _has(pattern: str, text: str) -> re.Match[str] | None:
    return re.search(rf"(?<![\w'])(?:{pattern})(?![\w'])", text)
