"""The verbs of `memory/curate` for the self-description."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import StringConstraints

from jacky_memory.memory import Memory
from jacky_memory.store import self_description

Result = dict[str, Any]
Text = Annotated[str, StringConstraints(max_length=20 * self_description.LIMIT)]


class SelfVerbs:
    def __init__(self, memory: Memory, workspace: str) -> None:
        self._memory = memory
        self._workspace = workspace

    def verbs(self) -> dict[str, Callable[..., Result]]:
        return {"self": self._show, "edit_self": self._edit, "restore_self": self._restore}

    def _show(self) -> Result:
        description = self_description.load(self._memory.inspected(self._workspace).store)
        revisions = [
            {"number": old.number, "time": old.time.isoformat(), "text": old.text, "author": old.author}
            for old in description.revisions
        ]
        return {"text": description.text, "limit": self_description.LIMIT, "revisions": revisions}

    def _edit(self, text: Text, base: Text | None = None) -> Result:
        store = self._memory.writable(self._workspace).store
        self_description.save(store, self_description.load(store).edited(text, base, self._memory.clock()))
        return self._show()

    def _restore(self, revision: int) -> Result:
        store = self._memory.writable(self._workspace).store
        self_description.save(store, self_description.load(store).restored(revision, self._memory.clock()))
        return self._show()
