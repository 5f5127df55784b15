'''Reads example requests from TOML files, one a language.

    [[write_note]]                  # a tool's name; it may have several such groups
    with = { title = "$that" }      # values that all requests of the group share
    say = """
    Add [cheese](text) to that.
    """

A request is one line, in which `[words](argument)` marks a value. `Example` lists the stand-ins, such as `$that`.
'''

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from jacky_common.tools import Example

_MARKED = re.compile(r"\[([^]]+)\]\((\w+)\)")


def read_examples(folder: Path) -> Mapping[str, tuple[Example, ...]]:
    """By name, the English ones first."""
    found: defaultdict[str, tuple[Example, ...]] = defaultdict(tuple)
    for file in sorted(folder.glob("*.toml"), key=lambda file: (file.stem != "en", file)):
        for name, groups in tomllib.loads(file.read_text(encoding="utf-8")).items():
            for group in groups:
                for line in filter(None, group["say"].splitlines()):
                    marked = {argument: words for words, argument in _MARKED.findall(line)}
                    found[name] += (Example(_MARKED.sub(r"\1", line), marked | group.get("with", {})),)
    return dict(found)
