"""The nodes' settings."""

from dataclasses import asdict
from typing import Any

from fastapi import APIRouter
from pydantic import StrictBool, StrictInt

from jacky_console.page.graph_settings import GraphSettings
from jacky_console.page.visitor import OWNER_ONLY, Body, Text


class Change(Body):
    value: StrictBool | StrictInt | Text | float


def routes(settings: GraphSettings) -> APIRouter:
    router = APIRouter(dependencies=OWNER_ONLY)

    @router.get("/settings")
    async def read(node: str = "") -> dict[str, Any]:
        return {"settings": list(map(asdict, await settings.read(node)))}

    @router.put("/settings/{node}/{name}")
    async def change(node: str, name: str, given: Change) -> dict[str, Any]:
        return asdict(await settings.change(node, name, str(given.value)))

    return router
