"""Long-term memory and what is learned from it, always in the workspace of the link."""

import asyncio
import json
from collections import defaultdict
from collections.abc import Iterator
from http import HTTPStatus
from pathlib import Path, PurePath
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import StreamingResponse
from jacky_msgs.srv import Curate, Forget, Recall, Remember
from pydantic import Field

from jacky_console.page.graph import Graph
from jacky_console.page.refusals import Refusal
from jacky_console.page.transfers import Transfers
from jacky_console.page.visitor import OWNER_ONLY, Anyone, Body, Text

ANSWER_SECONDS = 300.0
MAX_GUEST_ADDS = 4000
"""Characters of new lines in one edit. Memory has one worker, and the owner's turn must not wait for a guest."""

VERBS = (
    "status",
    "list",
    "show",
    "edit",
    "preview",
    "identify",
    "restore",
    "extract",
    "self",
    "edit_self",
    "restore_self",
)
OWNERS_VERBS = ("learning", "learn", "rollback", "unlearn", "tokens", "revoke")
"""Neither list may have a verb that takes a path, such as import or export."""

SUFFIXES = (".json", ".jsonl", ".md", ".txt", ".csv", ".tsv")
_NAMES_THAT_MATTER = ("knowledge.json", "memory.json")
_CODES = Remember.Response
_STATUSES = {
    _CODES.OFF: HTTPStatus.CONFLICT,
    _CODES.DENIED: HTTPStatus.FORBIDDEN,
    _CODES.NOT_FOUND: HTTPStatus.NOT_FOUND,
    _CODES.STORAGE: HTTPStatus.INSUFFICIENT_STORAGE,
    _CODES.UNAVAILABLE: HTTPStatus.SERVICE_UNAVAILABLE,
    _CODES.BUSY: HTTPStatus.TOO_MANY_REQUESTS,
}


class Search(Body):
    query: Text
    k: int = Field(default=20, ge=1, le=100)
    kind: Literal["", "turn", "fact", "entry"] = ""


class Erasure(Body):
    id: Text = ""
    all: bool = False


class Grant(Body):
    robot: Text
    workspace: Text = ""
    read_only: bool = False


def checked(response: Any) -> Any:
    """The response of a memory service, unless it is a refusal."""
    if response.error_code == _CODES.OFF:  # its message names a command, and the page has a switch
        raise Refusal("That needs long-term memory, which is off.", HTTPStatus.CONFLICT)
    if response.error_code:
        raise Refusal(response.error_msg, _STATUSES.get(response.error_code, HTTPStatus.BAD_REQUEST))
    return response


def _added(edit: dict[str, Any]) -> int:
    base = set(str(edit.get("base") or "").splitlines())
    return sum(len(line) + 1 for line in str(edit.get("text") or "").splitlines() if line not in base)


def routes(graph: Graph, transfers: Transfers) -> APIRouter:
    router = APIRouter()
    places: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
    """A link has one place in memory's queue, which a guest therefore cannot fill."""

    async def call(kind: Any, name: str, workspace: str, /, **fields: object) -> Any:
        request = kind.Request(workspace=workspace, **fields)
        async with places[workspace]:
            return checked(await graph.call("memory", kind, f"memory/{name}", request, ANSWER_SECONDS))

    async def curate(workspace: str, verb: str, arguments: dict[str, Any]) -> dict[str, Any]:
        answer = await call(Curate, "curate", workspace, verb=verb, arguments=json.dumps(arguments))
        return dict(json.loads(answer.result))

    @router.post("/curate/{verb}")
    async def perform(visitor: Anyone, verb: str, arguments: dict[str, Any]) -> dict[str, Any]:
        if verb not in (VERBS + OWNERS_VERBS if visitor.is_owner else VERBS):
            raise Refusal(f"This link has no verb {verb[:40]!r}.", HTTPStatus.FORBIDDEN)
        if not visitor.is_owner and verb in ("edit", "preview") and _added(arguments) > MAX_GUEST_ADDS:
            raise Refusal(f"A guest can add {MAX_GUEST_ADDS:,} characters in one edit.")
        result = await curate(visitor.workspace, verb, arguments)
        # Extraction's trouble is the machine's, and may name the model's file.
        return result if visitor.is_owner or "trouble" not in result else {**result, "trouble": ""}

    @router.post("/recall")
    async def recall(visitor: Anyone, search: Search) -> dict[str, Any]:
        hits = (await call(Recall, "recall", visitor.workspace, **search.model_dump())).hits
        return {"hits": [{name: getattr(hit, name) for name in hit.get_fields_and_field_types()} for hit in hits]}

    @router.post("/forget")
    async def forget(visitor: Anyone, erasure: Erasure) -> dict[str, int]:
        erased = await call(Forget, "forget", visitor.workspace, **erasure.model_dump())
        return {"facts": erased.facts, "turns": erased.turns}

    @router.post("/tokens", dependencies=OWNER_ONLY)
    async def grant(given: Grant) -> dict[str, Any]:
        return await curate(given.workspace, "grant", {"robot": given.robot, "read_only": given.read_only})

    @router.post("/import", dependencies=OWNER_ONLY)
    async def load(visitor: Anyone, request: Request, name: Annotated[str, Query(max_length=255)]) -> dict[str, Any]:
        """The body is the file. Its name only chooses the form, and never becomes part of a path."""
        if (suffix := PurePath(name).suffix.lower()) not in SUFFIXES:
            raise Refusal(f"Only {', '.join(SUFFIXES)} files can be imported.")
        with transfers.folder() as folder:
            file = Path(folder, name if name in _NAMES_THAT_MATTER else f"upload{suffix}")
            try:
                with file.open("wb") as copy:
                    async for piece in request.stream():
                        await asyncio.to_thread(copy.write, piece)
                return await curate(visitor.workspace, "import", {"path": str(file)})
            except OSError as error:
                raise Refusal(f"There is no room for it: {error.strerror}.", HTTPStatus.INSUFFICIENT_STORAGE) from None
            except Refusal as refusal:
                raise Refusal(str(refusal).replace(file.name, name), refusal.status) from None

    @router.get("/export/{form}")
    async def export(visitor: Anyone, form: Literal["json", "jsonl", "md", "txt"]) -> StreamingResponse:
        with transfers.folder() as folder:
            file = Path(folder, f"jacky-memory.{form}")
            try:
                await curate(visitor.workspace, "export", {"path": str(file)})
            except Refusal as refusal:
                raise Refusal(str(refusal).replace(str(file), "The export"), refusal.status) from None
            content = file.open("rb")  # it is deleted at once, and lasts until it is closed

        def pieces() -> Iterator[bytes]:
            with content:
                yield from iter(lambda: content.read(1 << 20), b"")

        headers = {"content-disposition": f'attachment; filename="{file.name}"'}
        return StreamingResponse(pieces(), media_type="application/octet-stream", headers=headers)

    return router
