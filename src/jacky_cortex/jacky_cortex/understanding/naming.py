"""To call Jacky by name says nothing of what is wanted."""

import re

from jacky_language.words import listed, plain

_ASIDES = ("courtesy", "greeting", "yes", "no")


def without_name(request: str, name: str, *, dictated: bool = False) -> str:
    """Without the name where it is a call, so that "Note: phone Kira" and "Volume to max" keep theirs.

    It is one after a mark at the end, and wherever only asides stand before it. In a request that may be `dictated`
    text, a mark must then follow it.
    """
    if not name.strip():
        return request
    for found in re.finditer(rf"(?<![\w'-]){re.escape(name.strip())}(?![\w'’-]|\.\w)", request, re.IGNORECASE):
        before, after = request[: found.start()].rstrip(), request[found.end() :].lstrip()
        opening = plain(before).split()
        is_polite = all(any(word in listed(kind) for kind in _ASIDES) for word in opening)
        if not plain(after):
            if opening and (is_polite or before[-1] in ",.!?"):
                return before if before[-1] in ".!?" else before.rstrip(",") + after
        elif is_polite and (after[0] in ",.!?:" or not dictated):
            rest = after.lstrip(",.!?: ")
            return f"{before.rstrip(',')}, {rest}" if opening else rest
    return request
