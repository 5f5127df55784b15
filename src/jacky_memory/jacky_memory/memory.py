"""All workspaces, behind the two gates. One thread uses it."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths
from jacky_common.settings import Settings
from jacky_memory import settings
from jacky_memory.facts.fact_list import BYTES_A_TOKEN, FactList, consolidated, is_vital
from jacky_memory.fleet.quota import check_quota
from jacky_memory.forgetting import bags, erasure
from jacky_memory.forgetting.erasure import Loss
from jacky_memory.heads.schedule import Agenda
from jacky_memory.index.episodes import CONVERSATION_GAP
from jacky_memory.language.embedder import Embedder
from jacky_memory.language.keywords import key_set
from jacky_memory.language.lexicon import language_of
from jacky_memory.recall import search, targets
from jacky_memory.recall.memories import CEILING, memories
from jacky_memory.recall.story import story
from jacky_memory.refusals import Code, Refusal, within
from jacky_memory.store import database
from jacky_memory.store.database import Store
from jacky_memory.store.records import (
    MAX_FACT,
    MAX_NAME,
    MAX_TURN,
    USER,
    Episode,
    Fact,
    State,
    Unread,
    new_id,
)
from jacky_memory.workspace import Clock, Erased, Workspace

TALK_IS_OVER = timedelta(minutes=2)


def local_time() -> datetime:
    return datetime.now().astimezone()


@contextmanager
def as_refusals() -> Iterator[None]:
    """Every fault that a client may meet, as one line with a code."""
    try:
        yield
    except Refusal:
        raise
    except JackyError as error:
        raise Refusal(str(error)) from error
    except (sqlite3.Error, OSError) as error:
        cause = getattr(error, "strerror", None) or str(error)
        cure = " Free some space and try again." if "full" in cause or "space" in cause else ""
        raise Refusal(f"Memory in {paths.home()} cannot be used: {cause}.{cure}", Code.STORAGE) from error


class Memory:
    def __init__(self, chosen: Settings, embedder: Embedder | None = None, clock: Clock = local_time) -> None:
        self.settings = chosen
        self.embedder = embedder
        self.clock = clock
        self.agenda = Agenda(clock)
        self.hurried: set[str] = set()
        """Workspaces whose extraction is due until nothing is unread."""
        self.forgettings = 0
        """Rises with each new epoch, so that the node knows when to tell the others."""
        self._open: dict[str, Workspace] = {}
        self._last_turn: dict[str, datetime] = {}
        self._listed: dict[str, set[str]] = {}
        """The ids of the facts that there were when a talk began."""

    @property
    def on(self) -> bool:
        return self.settings[settings.ENABLED] and self.settings[settings.ALLOWED]

    def load(self) -> None:
        """Open every workspace on disk, the owner's first, if memory is on."""
        if not self.on or any(space.embedder is not self.embedder for space in self._open.values()):
            self.close()
        found = [file.parent.name for file in paths.workspace_dir(paths.OWNER).parent.glob(f"*/{database.FILE}")]
        for name in sorted(found, key=lambda name: name != paths.OWNER) if self.on else ():
            self.inspected(name)

    def close(self) -> None:
        while self._open:
            self._open.popitem()[1].store.close()

    def in_use(self) -> list[Workspace]:
        """The open workspaces, and none while memory is off. Any thread may ask."""
        return list(self._open.values()) if self.on else []

    def inspected(self, name: str) -> Workspace:
        """For reading and erasing, which the owner may do while memory is off. It creates no file."""
        name = paths.workspace_name(name)
        if name not in self._open and not database.file_of(name).exists():
            return Workspace(name, Store(None), None, self.clock, self._advance)
        return self._opened(name)

    def readable(self, name: str) -> Workspace:
        self._check_on()
        return self.inspected(name)

    def writable(self, name: str) -> Workspace:
        self._check_on()
        if name == paths.VISITOR:
            raise Refusal("Nothing is kept of a voice that has no profile.", Code.DENIED)
        if (name := paths.workspace_name(name)) != paths.OWNER:
            check_quota(name, self.settings)
        return self._opened(name)

    def _opened(self, name: str) -> Workspace:
        if name not in self._open:
            self._open[name] = Workspace(name, Store(database.file_of(name)), self.embedder, self.clock, self._advance)
        return self._open[name]

    def _check_on(self) -> None:
        if not self.on:
            raise Refusal(settings.HOW_TO_ENABLE, Code.OFF)

    def keep_exchange(
        self, workspace: str, epoch: int, request: str, reply: str, key: str = "", *, is_command: bool = False
    ) -> Episode | None:
        """A live turn. One that began before a forgetting may repeat what was forgotten, and is dropped."""
        if not self.on or not request.strip() or epoch != forgetting.epoch(workspace):
            return None
        space = self.writable(workspace)
        turn = Episode(
            id=key or new_id("turn"),
            text=request,
            reply=reply,
            time=self.clock(),
            unread=Unread.NO if is_command else Unread.LIVE,
            source=space.own_source,
            aside=is_command,
        )
        if space.store.with_ids([turn.id]):
            return None
        space.record([turn])
        self._listed.setdefault(space.name, set(space.knowledge.facts))
        self._last_turn[space.name] = turn.time
        return turn

    def record(
        self,
        workspace: str,
        text: str,
        speaker: str = "",
        time: datetime | None = None,
        key: str = "",
        *,
        robot: str = "",
    ) -> str:
        turn = Episode(
            id=within(MAX_NAME, "id", key or new_id("turn")),
            speaker=within(MAX_NAME, "speaker", speaker or robot or USER),
            text=within(MAX_TURN, "text", text),
            time=time or self.clock(),
        )
        space = self.writable(workspace)
        space.record([replace(turn, source=robot or space.own_source)])
        self._last_turn[space.name] = self.clock()
        return turn.id

    def remember(self, workspace: str, text: str, category: str = "", *, robot: str = "") -> list[Fact]:
        within(MAX_FACT, "text", text)
        category = category and within(MAX_NAME, "category", category).lower()
        space = self.writable(workspace)
        return space.remember(text, robot or space.own_source, robot or USER, category)

    def search(self, workspace: str, query: str, count: int = 10, kind: str = "") -> list[search.Hit]:
        return search.search(self.readable(workspace), within(search.MAX_QUERY, "query", query), count, kind)

    def fact_list(self, space: Workspace, max_bytes: int = CEILING) -> FactList:
        """What is told in passing joins it after the talk: a new line makes the model read the whole window again."""
        facts = space.knowledge.having(State.CURRENT, USER)
        listed = self._listed.get(space.name)
        settled = [fact for fact in facts if listed is None or fact.id in listed or is_vital(fact)]
        max_bytes = min(self.settings[settings.TOKEN_BUDGET] * BYTES_A_TOKEN, max_bytes, CEILING)
        return consolidated(space.wiki, settled, self.settings[settings.MAX_FACTS], max_bytes)

    def remind(self, workspace: str, request: str, max_bytes: int) -> tuple[str, list[str]]:
        """The fact list, which leaves a quarter of the allowance free, and the memories for one prompt."""
        space = self.readable(workspace)
        if request.strip():
            self.agenda.turn_began()
        elif self._has_rested(space, TALK_IS_OVER):  # the cortex reads ahead, so nobody waits
            self._listed.pop(space.name, None)
        max_bytes = min(max_bytes, CEILING)
        head = self.fact_list(space, max_bytes * 3 // 4).text
        room = max_bytes - len(head.encode())
        return head, memories(space, request[: search.MAX_QUERY], room) if request.strip() else []

    def story(self, workspace: str, max_bytes: int) -> list[str]:
        space, max_bytes = self.readable(workspace), min(max_bytes, CEILING)
        fact_bytes = min(self.settings[settings.TOKEN_BUDGET] * BYTES_A_TOKEN, max_bytes * 3 // 4)
        return story(space, max_bytes, fact_bytes, self.settings[settings.MAX_FACTS])

    def loss(self, workspace: str, *, key: str = "", about: str = "") -> Loss:
        """What forgetting by an id, or by some words, would erase."""
        space = self.inspected(workspace)
        if key:
            return space.loss(targets.identified(space, key))
        try:
            return space.loss(targets.described(space, within(MAX_FACT, "description", about)))
        except Refusal as refusal:
            if self.on or refusal.code is not Code.NOT_FOUND or not key_set(about):
                raise
        # Memory has not seen what was said while it was off. The window has, and so may a bag of this conversation.
        said = Loss(traces=[erasure.trace(about, language_of(about).code, space.episodes.having)])
        return replace(said, bags=bags.holding(space.name, said.is_in, or_since=self.clock() - CONVERSATION_GAP))

    def forget(self, workspace: str, *, key: str = "", about: str = "", everything: bool = False) -> Erased:
        if sum(map(bool, (key, about, everything))) != 1:
            raise Refusal("Give exactly one of id, about and all.")
        if not everything:
            return self.inspected(workspace).forget(self.loss(workspace, key=key, about=about))
        erased = Erased()
        if space := self._open.pop(paths.workspace_name(workspace), None):
            erased = Erased(len(space.knowledge.facts), len(space.episodes))
            space.store.close()
        # The files go unopened and first, so that this also works on a corrupt store and on a full disk.
        for file in sorted(paths.workspace_dir(workspace).glob(f"{database.FILE}*")):
            file.unlink()
        self._advance(workspace)
        return erased

    def _advance(self, workspace: str, telling: Callable[[], Iterable[Path]] | None = None) -> None:
        forgetting.advance(workspace, telling)
        self.forgettings += 1

    def has_unembedded(self) -> bool:
        return self.on and any(
            space.episodes.without_vectors(1) or space.index.without_vectors() for space in self._open.values()
        )

    def embed_some(self) -> None:
        if self.embedder:
            any(space.embed(self.embedder.at_once) for space in self.in_use())

    def is_due(self, space: Workspace) -> bool:
        """Once enough turns have gathered, extraction goes on until none is left."""
        every = self.settings[settings.EXTRACT_EVERY]
        if len(space.store.unread(Unread.LIVE, every)) == every:
            self.hurried.add(space.name)
        return space.name in self.hurried or self._has_rested(
            space, timedelta(seconds=self.settings[settings.IDLE_SECONDS])
        )

    def hurry(self, workspace: str) -> None:
        """The owner waits for extraction, and then expects its facts in the list."""
        self.hurried.add(name := self.readable(workspace).name)
        self._last_turn.pop(name, None)
        self._listed.pop(name, None)

    def _has_rested(self, space: Workspace, span: timedelta) -> bool:
        return space.name not in self._last_turn or self.clock() - self._last_turn[space.name] >= span
