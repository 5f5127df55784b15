"""Whether the user says that the last turn went wrong, in any language."""

import re
import tomllib
from functools import cache
from pathlib import Path


def is_complaint(request: str) -> bool:
    return bool(_complaints().search(request.strip().lower().replace("’", "'")))


@cache
def _complaints() -> re.Pattern[str]:
    files = sorted(Path(__file__).with_name("languages").glob("*.toml"))
    patterns = (each for file in files for each in tomllib.loads(file.read_text(encoding="utf-8"))["complaints"])
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")
