"""The verbs of `memory/curate`: the owner's inspection and editing."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, StringConstraints, ValidationError, validate_call
from pydantic_core import from_json

from jacky_memory.curation import archive, editing
from jacky_memory.extraction.extraction import Extraction
from jacky_memory.facts.wiki import Entry
from jacky_memory.fleet import tokens
from jacky_memory.learning.verbs import LearningVerbs
from jacky_memory.memory import Memory
from jacky_memory.refusals import Code, Refusal
from jacky_memory.steering.verbs import SelfVerbs
from jacky_memory.store.records import MAX_FACT, MAX_NAME, USER, Fact, Page, State

MAX_ARGUMENTS = 8_000_000  # characters
MAX_TRIGGERS = 100

Result = dict[str, Any]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME)]
Summary = Annotated[str, StringConstraints(strip_whitespace=True, max_length=MAX_FACT)]
Triggers = Annotated[list[Name], Field(max_length=MAX_TRIGGERS)]
PathName = Annotated[str, StringConstraints(max_length=4096, pattern=r"^[^\x00]+$")]


class Curation:
    def __init__(self, memory: Memory, extraction: Extraction, workspace: str) -> None:
        self._memory = memory
        self._extraction = extraction
        self._workspace = workspace

    def perform(self, verb: str, arguments: str) -> Result:
        verbs: dict[str, Callable[..., Result]] = {
            "status": self._status,
            "list": self._list,
            "show": self._show,
            "edit": self._edit,
            "preview": self._preview,
            "restore": self._restore,
            "identify": self._identify,
            "extract": self._extract,
            "import": self._import,
            "export": self._export,
            "tokens": self._tokens,
            "grant": self._grant,
            "revoke": self._revoke,
            **LearningVerbs(self._memory, self._workspace).verbs(),
            **SelfVerbs(self._memory, self._workspace).verbs(),
        }
        if verb not in verbs:
            raise Refusal(f"The verb must be one of {', '.join(verbs)}, not {verb[:40]!r}.")
        if len(arguments) > MAX_ARGUMENTS:
            raise Refusal(f"The arguments have {len(arguments):,} characters; the limit is {MAX_ARGUMENTS:,}.")
        try:
            given = from_json(arguments or "{}")
        except ValueError:
            given = None
        if not isinstance(given, dict):
            raise Refusal("The arguments must be a JSON object.")
        try:
            return validate_call(verbs[verb])(**given)
        except ValidationError as error:
            first = error.errors()[0]
            raise Refusal(f"{verb}: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None

    def _status(self) -> Result:
        space = self._memory.inspected(self._workspace)
        return {
            "enabled": self._memory.on,
            "turns": len(space.episodes),
            "facts": len(space.knowledge.having(State.CURRENT)),
            "entries": len(space.wiki.entries),
            "embedder": self._memory.embedder is not None,
            "unembedded": len(space.episodes.without_vectors()),
            "unextracted": space.count_waiting(),
            "language_model": self._extraction.judge.is_there(),
            "stalled": self._extraction.stalled,
            "trouble": self._extraction.trouble,
        }

    def _list(self) -> Result:
        space = self._memory.inspected(self._workspace)
        left_out = {fact.id for fact in self._memory.fact_list(space).left_out}
        facts = sorted(space.knowledge.having(State.CURRENT), key=lambda f: (f.subject != USER, f.subject.lower()))
        return {
            "facts": [{**_fact(f), "in_prompt": f.subject == USER and f.id not in left_out} for f in facts],
            "links": [
                [name, other]
                for name, entry in space.wiki.entries.items()
                for other in sorted(entry.links)
                if name < other
            ],
        }

    def _entry(self, name: str) -> Entry:
        space = self._memory.inspected(self._workspace)
        exact = [known for known in space.wiki.entries if name.lower() in (known.lower(), f"entry-{known.lower()}")]
        if found := exact or space.wiki.triggered(name):
            return space.wiki.entries[found[0]]
        if name == USER or name in space.knowledge.pages:
            return Entry(space.knowledge.pages.get(name, Page(name=name)))
        raise Refusal(f"There is no entry {name[:60]!r}. `jacky memory list` shows them all.", Code.NOT_FOUND)

    def _show(self, name: Name = USER) -> Result:
        space, entry = self._memory.inspected(self._workspace), self._entry(name)
        name, facts = entry.page.name, space.knowledge.facts
        return {
            "id": entry.id,
            "name": name,
            "summary": space.wiki.summary(entry),
            "triggers": entry.triggers,
            "facts": [_fact(fact) for fact in space.knowledge.having(State.CURRENT, name)],
            "text": editing.as_text(space, name),
            "links": sorted(entry.links),
            "revisions": [
                {
                    "number": revision.number,
                    "time": revision.time.isoformat(),
                    "summary": revision.summary,
                    "facts": [facts[key].text for key in revision.facts if key in facts],
                }
                for revision in entry.page.revisions
            ],
        }

    def _edit(
        self,
        name: Name = USER,
        text: str | None = None,
        base: str | None = None,
        summary: Summary | None = None,
        triggers: Triggers | None = None,
    ) -> Result:
        space, page = self._memory.writable(self._workspace), self._entry(name).page
        if summary is not None or triggers is not None:
            knowledge = space.knowledge.copy()
            knowledge.pages[page.name] = replace(
                page,
                summary=page.summary if summary is None else " ".join(summary.split()),
                triggers=page.triggers if triggers is None else tuple(triggers),
            )
            space.commit(knowledge)
        return {"added": 0, "forgotten": 0} if text is None else editing.edit(space, page.name, text, base)

    def _preview(self, text: str, name: Name = USER, base: str | None = None) -> Result:
        """What this edit would erase. It changes nothing."""
        loss = editing.loss(self._memory.writable(self._workspace), self._entry(name).page.name, text, base)
        return {"erases": loss.texts}

    def _restore(self, name: Name, revision: int) -> Result:
        space = self._memory.writable(self._workspace)
        knowledge = space.knowledge.copy()
        knowledge.restore(self._entry(name).page.name, revision, space.clock())
        space.commit(knowledge)
        return self._show(name)

    def _identify(self, words: str) -> Result:
        """What forgetting by these words would erase."""
        try:
            loss, is_id = self._memory.loss(self._workspace, key=words), True
        except Refusal:
            loss, is_id = self._memory.loss(self._workspace, about=words), False
        return {"is_id": is_id, "texts": loss.texts, "needs_yes": loss.needs_yes}

    def _extract(self) -> Result:
        """It returns at once; `status` tells when nothing is left."""
        self._memory.hurry(self._workspace)
        self._extraction.wake()
        return self._status()

    def _import(self, path: PathName) -> Result:
        return archive.load(self._memory.writable(self._workspace), Path(path))

    def _export(self, path: PathName, overwrite: bool = False) -> Result:
        files = archive.export(self._memory.inspected(self._workspace), Path(path), overwrite=overwrite)
        return {"files": list(map(str, files))}

    def _tokens(self) -> Result:
        granted = tokens.grants().items()
        return {"tokens": [{"robot": r, "workspace": g.workspace, "read_only": g.read_only} for r, g in granted]}

    def _grant(self, robot: str, read_only: bool = False) -> Result:
        token = tokens.grant(robot, self._workspace, read_only=read_only)
        return {"robot": robot, "workspace": tokens.grants()[robot].workspace, "read_only": read_only, "token": token}

    def _revoke(self, robot: str) -> Result:
        tokens.revoke(robot)
        return {"robot": robot}


def _fact(fact: Fact) -> Result:
    shown = ("id", "subject", "text", "category", "quote", "language", "source")
    return {**{name: getattr(fact, name) for name in shown}, "time": fact.time.isoformat()}
