"""Whether the user says that the last turn went wrong, in any language."""

import re
from functools import cache

from jacky_common.languages.phrases import tables


def is_complaint(request: str) -> bool:
    return bool(_complaints().search(request.strip().lower().replace("’", "'")))


@cache
def _complaints() -> re.Pattern[str]:
    patterns = (each for table in tables("complaints").values() for each in table["complaints"])
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")
