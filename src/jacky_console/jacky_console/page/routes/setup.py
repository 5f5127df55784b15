"""What setting Jacky up needs beside its settings: models and their downloads, sound devices, and a phone's link."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from typing import Any, get_args

from fastapi import APIRouter

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.settings import Settings
from jacky_console import declarations
from jacky_console.model_files.model_guide import Machine
from jacky_console.page import link, programs
from jacky_console.page.graph_settings import GraphSettings
from jacky_console.page.refusals import Refusal
from jacky_console.page.visitor import OWNER_ONLY, Body, Text
from jacky_voice.audio.device import Role


class Wanted(Body):
    name: Text


class Downloads:
    """Each by `jacky models fetch`, which goes on where an earlier one stopped."""

    def __init__(self) -> None:
        self._running: dict[str, asyncio.Task[None]] = {}
        self._faults: dict[str, str] = {}

    def start(self, name: str) -> None:
        if name not in self._running:
            self._faults.pop(name, None)
            self._running[name] = asyncio.create_task(self._fetch(name))

    def stop(self, name: str) -> None:
        if task := self._running.get(name):
            task.cancel()

    def described(self, name: str) -> dict[str, Any]:
        model, state, arrived = models.lookup(name), "fetching" if name in self._running else "absent", 0
        with suppress(JackyError):
            models.locate(name)
            state = "present"
        with suppress(OSError):
            arrived = sum(file.stat().st_size for file in (models.workshop(name) / "sources").iterdir())
        size, fault = sum(source.size for source in model.sources), self._faults.get(name, "")
        about = {key: getattr(model, key) for key in ("name", "purpose", "licence", "gigabytes", "tested")}
        return about | {"state": state, "size": size, "arrived": arrived, "fault": fault}

    async def _fetch(self, name: str) -> None:
        try:
            words = ("models", "fetch", name)
            async with programs.running("jacky_console", *words, stderr=asyncio.subprocess.PIPE) as process:
                _, errors = await process.communicate()
            if process.returncode:
                self._faults[name] = programs.last_line(errors) or "The download failed."
        finally:
            del self._running[name]


def routes(settings: GraphSettings, proxy_host: Callable[[], str]) -> APIRouter:
    router, downloads = APIRouter(dependencies=OWNER_ONLY), Downloads()

    async def needed() -> list[str]:
        live, known = await settings.read(), await asyncio.to_thread(declarations.known_settings)
        running = {each.node for each in live}.intersection(known)
        values = {node: {each.name: each.value for each in live if each.node == node} for node in sorted(running)}
        return declarations.models({node: Settings(node, known[node], dict(given)) for node, given in values.items()})

    @router.get("/models")
    async def read() -> dict[str, Any]:
        machine = await asyncio.to_thread(Machine.here)
        choices = sorted(filter(machine.fit, models.table().values()), key=lambda model: model.gigabytes)
        return {
            "folder": str(paths.models_dir()),
            "choices": [downloads.described(model.name) | {"fits": machine.fit(model)} for model in choices],
            "needed": list(map(downloads.described, await needed())),
        }

    @router.post("/models/fetch", status_code=HTTPStatus.NO_CONTENT)
    async def fetch(wanted: Wanted) -> None:
        if wanted.name not in (*models.table(), *await needed()):
            raise Refusal(f"Jacky has no use for a model {wanted.name[:60]!r}.", HTTPStatus.NOT_FOUND)
        downloads.start(wanted.name)

    @router.post("/models/pause", status_code=HTTPStatus.NO_CONTENT)
    async def pause(wanted: Wanted) -> None:
        downloads.stop(wanted.name)

    @router.get("/devices")
    async def devices() -> dict[str, list[str]]:
        return {role: await asyncio.to_thread(_devices, role) for role in get_args(Role)}

    @router.get("/phone")
    async def phone() -> dict[str, Any]:
        address = link.by_proxy(proxy_host())
        return {"link": address, "code": link.qr_rows(address) if address else []}

    return router


def _devices(role: Role) -> list[str]:
    with suppress(JackyError):
        from jacky_voice.audio.sound_card import names  # noqa: PLC0415  (it loads the sound libraries)

        return list(names(role))
    return []
