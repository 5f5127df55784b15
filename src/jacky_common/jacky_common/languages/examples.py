'''Reads the files in each language's `examples/`, from which classifiers learn.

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

from jacky_common.languages.phrases import CODES, FOLDER, Table
from jacky_common.tools import Example

_MARKED = re.compile(r"\[([^]]+)\]\((\w+)\)")


def example_tables(part: str) -> dict[str, Table]:
    """The file of this name, of each language that has one."""
    files = {code: FOLDER / code / "examples" / f"{part}.toml" for code in CODES}
    return {code: tomllib.loads(file.read_text("utf-8")) for code, file in files.items() if file.exists()}


def read_examples(part: str) -> Mapping[str, tuple[Example, ...]]:
    """By name, the English ones first."""
    found: defaultdict[str, tuple[Example, ...]] = defaultdict(tuple)
    for code, table in example_tables(part).items():
        for name, groups in table.items():
            for group in groups:
                for line in filter(None, group["say"].splitlines()):
                    marked = {argument: words for words, argument in _MARKED.findall(line)}
                    found[name] += (Example(_MARKED.sub(r"\1", line), marked | group.get("with", {}), code),)
    return dict(found)
