"""The owner's failure bags, and replays of them."""

import asyncio
import shutil
from datetime import UTC, datetime
from http import HTTPStatus
from pathlib import Path
from typing import Any

from fastapi import APIRouter
from jacky_msgs.srv import Flag

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.page.chat import call_of
from jacky_console.page.graph import Graph
from jacky_console.page.refusals import Refusal
from jacky_console.page.replays import Replays
from jacky_console.page.visitor import OWNER_ONLY, Body, Text
from jacky_sim.recording import confirmed

LISTED_BAGS = 50
FLAG_SECONDS = 120.0


class Meaning(Body):
    meant: Text


def routes(graph: Graph, replays: Replays) -> APIRouter:
    router = APIRouter(dependencies=OWNER_ONLY)

    @router.get("/bags")
    async def read() -> dict[str, Any]:
        replays.obey_epoch()
        bags = _newest_first()
        shown = await asyncio.to_thread(lambda: [_described(bag) for bag in bags[:LISTED_BAGS]])
        for bag in shown:
            is_running, error, result = (
                bag["name"] == replays.running,
                replays.faults.get(bag["name"]),
                bag.pop("result", None),
            )
            replay = {"running": is_running, "error": error or "", "result": result}
            bag["replay"] = replay if any(replay.values()) else None
        return {"bags": shown, "count": len(bags)}

    @router.post("/bags/{name}/replay", status_code=HTTPStatus.NO_CONTENT)
    async def replay(name: str) -> None:
        replays.start(_named(name))

    @router.post("/bags/{name}/meant")
    async def explain(name: str, given: Meaning) -> dict[str, str]:
        request = Flag.Request(bag=_named(name).name, meant=given.meant)
        if (answer := await graph.call("recorder", Flag, "recorder/flag", request, FLAG_SECONDS)).error_code:
            raise Refusal(answer.error_msg)
        replays.drop(name)
        return {"lesson": answer.lesson}

    @router.delete("/bags/{name}", status_code=HTTPStatus.NO_CONTENT)
    async def delete(name: str) -> None:
        shutil.rmtree(_named(name))
        confirmed.file_of(name).unlink(missing_ok=True)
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
        from jacky_sim.recording.bags import read  # noqa: PLC0415  (rosbags is slow to load)

        bag = read(folder)
        task = confirmed.task_of(folder)
    except (JackyError, OSError) as error:
        return {"name": folder.name, "error": str(error)}
    first = [turn.turn_id for turn in bag.turns].index(bag.failure.turn_id)
    turns = [
        {
            "request": turn.request,
            "said": turn.said,
            "held": [{"text": verdict.text, "reason": verdict.reason} for verdict in turn.held],
            "calls": list(map(call_of, turn.receipts)),
        }
        for turn in bag.turns
    ]
    result = confirmed.result_of(folder.name)
    return {
        "name": folder.name,
        "path": str(folder),
        "time": written.isoformat(),
        "reason": bag.failure.reason,
        "note": bag.failure.note,
        "before": turns[first - 1] if first else None,
        "turns": turns[first:],
        "meant": task and task.expect.like,
        "result": result,
        "is_same": bool(result) and _deeds(turns[first:], "calls") == _deeds(_replies(result), "receipts"),
    }


def _replies(result: Any) -> list[Any]:
    return list(result["attempts"][0]["replies"])


def _deeds(turns: list[Any], key: str) -> list[object]:
    """What was called with what result, and whether a claim was held. A model's words differ from run to run."""
    calls = ([(call["tool"], call["arguments"], call["outcome"]) for call in turn[key]] for turn in turns)
    return [(made, bool(turn["held"])) for made, turn in zip(calls, turns, strict=True)]
