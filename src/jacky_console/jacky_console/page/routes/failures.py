"""The owner's failure bags, and replays of them."""

import asyncio
import importlib
import shutil
from dataclasses import asdict
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import APIRouter

from jacky_common import paths
from jacky_common.errors import JackyError
from jacky_console.page.chat import call_of
from jacky_console.page.refusals import Refusal
from jacky_console.page.replays import Replays
from jacky_console.page.visitor import OWNER_ONLY

LISTED_BAGS = 50


def routes(replays: Replays) -> APIRouter:
    router = APIRouter(dependencies=OWNER_ONLY)

    @router.get("/bags")
    async def read() -> dict[str, Any]:
        replays.obey_epoch()
        bags = _newest_first()
        shown = await asyncio.to_thread(lambda: [_described(bag) for bag in bags[:LISTED_BAGS]])
        for bag in shown:
            bag["replay"] = asdict(replay) if (replay := replays.of(bag["name"])) else None
        return {"bags": shown, "count": len(bags)}

    @router.post("/bags/{name}/replay", status_code=HTTPStatus.NO_CONTENT)
    async def replay(name: str) -> None:
        replays.start(_named(name))

    @router.delete("/bags/{name}", status_code=HTTPStatus.NO_CONTENT)
    async def delete(name: str) -> None:
        shutil.rmtree(_named(name))
        replays.drop(name)

    return router


def _newest_first() -> list[Path]:
    return sorted((file.parent for file in paths.bags_dir(paths.OWNER).glob("*/metadata.yaml")), reverse=True)


def _named(name: str) -> Path:
    if not (bag := next((bag for bag in _newest_first() if bag.name == name), None)):
        raise Refusal("That bag is gone.", HTTPStatus.NOT_FOUND)
    return bag


def _described(folder: Path) -> dict[str, Any]:
    try:
        written = datetime.fromtimestamp((folder / "metadata.yaml").stat().st_mtime, UTC)
        bag = importlib.import_module("jacky_sim.bags").read(folder)  # its libraries are slow to load
    except (JackyError, OSError) as error:
        return {"name": folder.name, "error": str(error)}
    first = [turn.turn_id for turn in bag.turns].index(bag.failure.turn_id)
    return {
        "name": folder.name,
        "path": str(folder),
        "time": written.isoformat(),
        "reason": bag.failure.reason,
        "note": bag.failure.note,
        "turns": [
            {
                "request": turn.request,
                "said": turn.said,
                "held": [{"text": verdict.text, "reason": verdict.reason} for verdict in turn.held],
                "calls": list(map(call_of, turn.receipts)),
            }
            for turn in bag.turns[first:]
        ],
    }
