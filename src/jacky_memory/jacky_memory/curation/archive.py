"""Memory as files: import and export."""

import hashlib
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, BaseModel, ConfigDict, Field, StringConstraints, ValidationError, field_validator
from pydantic_core import from_json

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.files.overwriting import refuse_loss
from jacky_common.files.user_files import read_text
from jacky_memory.curation import chatgpt, editing
from jacky_memory.facts import lines
from jacky_memory.heads.lessons import Lesson
from jacky_memory.refusals import Refusal
from jacky_memory.store import self_description
from jacky_memory.store.records import (
    MAX_FACT,
    MAX_NAME,
    MAX_TURN,
    OWNER,
    USER,
    Due,
    Episode,
    Fact,
    Page,
    State,
    Unread,
    moment,
)
from jacky_memory.store.self_description import SelfDescription
from jacky_memory.wordings.phrasebook import Item
from jacky_memory.workspace import Workspace

MAX_MEGABYTES = 270
"""The page takes 256 binary ones."""
KNOWLEDGE, CONVERSATION, MARKDOWN = "knowledge.json", "memory.json", "knowledge.md"

_TITLE = "# What Jacky knows (format 1)"
_TABLES = (".csv", ".tsv")
_NO_NUL = r"^[^\x00]*$"  # a ROS string would end there
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_NAME, pattern=_NO_NUL)]
_Sentence = Annotated[str, StringConstraints(min_length=1, max_length=MAX_FACT)]


class _Turn(BaseModel):
    """Also a chat message, and an exchange of the cortex's window."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    id: _Name | None = None
    speaker: _Name = Field(USER, validation_alias=AliasChoices("speaker", "role"))
    text: str = Field(max_length=MAX_TURN, pattern=_NO_NUL, validation_alias=AliasChoices("text", "content", "request"))
    time: datetime | None = None
    reply: str = Field("", max_length=MAX_TURN, pattern=_NO_NUL, validation_alias=AliasChoices("reply", "said"))
    unread: Unread = Unread.RECORDED
    source: _Name = OWNER
    aside: bool = False

    @field_validator("time", mode="before")
    @classmethod
    def _iso(cls, given: object) -> object:
        try:
            return None if given is None else moment(str(given))
        except Refusal as refusal:
            raise ValueError(str(refusal).rstrip(".")) from None


class _Line(BaseModel):
    text: str = Field(min_length=1, max_length=MAX_FACT, validation_alias=AliasChoices("text", "fact"))
    category: str = Field(default="", max_length=MAX_NAME)
    subject: _Name = USER


class _Archive(BaseModel):
    format: Literal["jacky-memory", 1] = "jacky-memory"  # 1 is the cortex's window
    version: Literal[1] = 1
    facts: list[Annotated[Fact | _Line | _Sentence, Field(union_mode="left_to_right")]] = []
    pages: list[Page] = []
    turns: list[_Turn] = Field(default=[], validation_alias=AliasChoices("turns", "messages", "exchanges"))
    lessons: list[Lesson] = []
    wordings: list[Item] = []
    self_description: SelfDescription = SelfDescription()


def export(space: Workspace, path: Path, *, overwrite: bool = False) -> list[Path]:
    """The name chooses the form. A folder gets the knowledge, the conversation and the Markdown."""
    is_folder = path.is_dir() or not path.suffix
    files = [path / name for name in (KNOWLEDGE, CONVERSATION, MARKDOWN)] if is_folder else [path]
    for file in files:
        if file.resolve().is_relative_to(paths.home().resolve()):
            raise Refusal(f"Export to a place outside {paths.home()}: forgetting would not reach a copy in there.")
        if not overwrite:  # an earlier export too: it may be the last copy of what memory held then
            try:
                refuse_loss(file, cure="Choose another name, or add --overwrite.")
            except JackyError as error:
                raise Refusal(str(error)) from None
    for file in files:
        _write(space, file)
    return files


def _write(space: Workspace, path: Path) -> None:
    turns = (_Turn(**vars(turn)) for _, turn in space.store.all_turns())
    match path.suffix.lower():
        case ".json":
            archive = _Archive(turns=[] if path.name == KNOWLEDGE else list(turns))
            if path.name != CONVERSATION:
                archive.facts, archive.pages = [*space.knowledge.facts.values()], [*space.knowledge.pages.values()]
            if path.name not in (KNOWLEDGE, CONVERSATION):
                archive.lessons = [*space.heads.lessons]
                archive.wordings = [*space.phrasebook.items]
                archive.self_description = self_description.load(space.store)
            text = archive.model_dump_json(indent=1)
        case ".jsonl":
            text = "\n".join(turn.model_dump_json(exclude={"unread", "aside"}) for turn in turns)
        case ".md":
            text = "\n".join(_markdown(space))
        case ".txt":
            text = editing.as_text(space, USER)
        case _:
            raise Refusal(f"Cannot export as {path.suffix}: name a .json, .jsonl, .md or .txt file, or a folder.")
    try:
        paths.write_private(path, text + "\n")
    except OSError as error:
        raise Refusal(f"{path} cannot be written: {error.strerror}.") from error


def _markdown(space: Workspace) -> Iterator[str]:
    yield _TITLE
    for name, entry in sorted(space.wiki.entries.items(), key=lambda pair: (pair[0] != USER, pair[0].lower())):
        yield f"\n## {name}\n"
        if entry.page.summary:
            yield f"> {entry.page.summary}\n"
        for fact in entry.facts:
            if fact.state is State.CURRENT:
                yield f"- {lines.Item(fact.text, fact.category)}"
                if fact.quote:
                    yield f"  > “{' '.join(fact.quote.split())}” ({fact.time.date()})"


def load(space: Workspace, path: Path) -> dict[str, int]:
    """Add all of a file to a workspace, or nothing. What is already there is not added again."""
    archive = _read(path)
    knowledge = space.knowledge.copy()
    new = [given for given in archive.facts if not isinstance(given, Fact) or given.id not in knowledge.facts]
    as_they_are = not knowledge.facts and all(isinstance(given, Fact) for given in new)
    if not as_they_are and len(new) > lines.MAX_LINES:
        raise Refusal(
            f"{path.name} has {len(new):,} facts to merge; the limit is {lines.MAX_LINES:,}. "
            "Split it, or import an export into an empty workspace."
        )
    for given in new:
        if isinstance(given, Fact):
            fact = replace(given, time=moment(given.time.isoformat()))
            if as_they_are or fact.state is State.SUPERSEDED:
                knowledge.put(fact)
            else:
                knowledge.write_down(fact if fact.asked else replace(fact, due=fact.due or Due.COMPARISON))
        else:
            line = _Line(text=given) if isinstance(given, str) else given
            editing.add(space, knowledge, lines.Item(line.text, line.category.lower()), line.subject)
    for page in archive.pages:
        knowledge.pages.setdefault(page.name, page)
    facts = len(knowledge.facts) - len(space.knowledge.facts)

    def keep_what_was_learned() -> None:
        space.heads.lessons.add_missing(
            replace(lesson, time=moment(lesson.time.isoformat())) for lesson in archive.lessons
        )
        known = {item.wording.id for item in space.phrasebook.items}
        if missing := [item for item in archive.wordings if item.wording.id not in known]:
            space.phrasebook.merge(replace(item, wording=replace(item.wording, is_general=False)) for item in missing)
        self_description.adopt(space.store, archive.self_description)

    turns = space.record(_episodes(archive.turns, space.clock()), knowledge, keep_what_was_learned)
    return {"turns": turns, "facts": facts}


def _episodes(turns: Iterable[_Turn], now: datetime) -> Iterator[Episode]:
    for place, turn in enumerate(turns):
        key = turn.id or "turn-" + hashlib.sha256(f"{place} {turn.model_dump_json()}".encode()).hexdigest()[:16]
        yield Episode(**{**vars(turn), "id": key, "time": turn.time or now})


def _read(path: Path) -> _Archive:
    with suppress(OSError):  # reading it names the cause
        if not stat.S_ISREG(path.stat().st_mode):
            raise Refusal(f"{path.name} is not a plain file.")
    try:
        text = read_text(path, megabytes=MAX_MEGABYTES, called=path.name)
    except JackyError as error:
        raise Refusal(str(error)) from None
    if path.suffix.lower() in (".txt", ".md", *_TABLES):
        return _Archive(facts=[*_lines(text, is_table=path.suffix.lower() in _TABLES)])
    where = path.name
    try:
        if path.suffix.lower() == ".json":
            return _whole(from_json(text), where)
        turns = []
        for number, line in enumerate(text.split("\n"), 1):
            where = f"{path.name}, line {number}"
            if line.strip():
                turns.append(_Turn.model_validate_json(line))
        return _Archive(turns=turns)
    except ValidationError as error:
        first = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")]))
        raise Refusal(f"{where}: {cause}. Nothing was kept.") from None
    except ValueError as error:
        raise Refusal(f"{where} is not JSON: {error}. Nothing was kept.") from None


def _lines(text: str, *, is_table: bool) -> Iterator[_Line]:
    """In Markdown that `export` wrote, a heading names the entry of the lines below it."""
    first, *rest = re.split(r"^## (.{1,200})$", text, flags=re.MULTILINE) if text.startswith(_TITLE) else [text]
    for name, section in zip([USER, *rest[::2]], [first, *rest[1::2]], strict=True):
        for item in lines.parse(section, is_table=is_table):
            yield _Line(text=item.text, category=item.category, subject=name.strip() or USER)


def _whole(content: Any, name: str) -> _Archive:
    if chatgpt.is_export(content):
        return _Archive(turns=[_Turn(**vars(turn)) for turn in chatgpt.turns(content, datetime.now().astimezone())])
    if isinstance(content, list):
        content = {"facts" if name == KNOWLEDGE else "turns": content}
    archive = _Archive.model_validate(content)
    if not archive.model_fields_set & {"facts", "turns", "lessons"}:
        raise Refusal(f"{name} has neither facts nor turns nor lessons.")
    return archive
