"""The tools of MCP servers, the house and robots; and the profiles of voices."""

import json
from typing import Any, Literal

from fastapi import APIRouter
from jacky_msgs.srv import Connect, Voices
from pydantic import ValidationError

from jacky_console.page.graph import Graph
from jacky_console.page.refusals import Refusal
from jacky_console.page.visitor import OWNER_ONLY, Body, Text
from jacky_tools.connections.records import Connection, House, McpServer, fault_of

ANSWER_SECONDS = 150.0


class Choice(Body):
    verb: Literal["allow", "deny", "remove"]
    name: Text


class Address(Body):
    """No command: a link that has leaked must not be a way to run any program."""

    kind: Literal["house", "mcp"]
    name: Text
    url: Text
    token: Text = ""


class Profile(Body):
    verb: Literal["add", "erase"]
    name: Text
    owner: bool = False
    agreed: bool = False


def routes(graph: Graph) -> APIRouter:
    router = APIRouter(dependencies=OWNER_ONLY)

    async def listed(node: str, kind: Any, service: str, **fields: object) -> list[Any]:
        answer = await graph.call(node, kind, service, kind.Request(**fields), ANSWER_SECONDS)
        if answer.error_code:
            raise Refusal(answer.error_msg)
        return list(json.loads(answer.result))

    async def connect(verb: str, **arguments: object) -> dict[str, Any]:
        found = await listed("tools", Connect, "tools/connect", verb=verb, arguments=json.dumps(arguments))
        if refused := [each["refused"] for each in found if "refused" in each]:
            raise Refusal(refused[0])
        return {"connections": found}

    @router.get("/tools")
    async def tools() -> dict[str, Any]:
        return await connect("list", names=[])

    @router.post("/tools")
    async def choose(choice: Choice) -> dict[str, Any]:
        return await connect(choice.verb, names=[choice.name])

    @router.post("/tools/add")
    async def add(given: Address) -> dict[str, Any]:
        headers = {"Authorization": f"Bearer {given.token}"} if given.token else {}
        try:
            if given.kind == "house":
                connection = Connection(to=House(url=given.url, token=given.token), trusted=True)
            else:
                connection = Connection(to=McpServer(url=given.url, headers=headers))
        except ValidationError as error:
            raise Refusal(fault_of(error)) from None
        return await connect("add", connections={given.name: connection.model_dump(mode="json")})

    @router.get("/voices")
    async def voices() -> dict[str, Any]:
        return {"profiles": await listed("listener", Voices, "voices", verb="list")}

    @router.post("/voices")
    async def change(profile: Profile) -> dict[str, Any]:
        if not profile.name.strip():
            raise Refusal("Give the person's name.")
        return {"profiles": await listed("listener", Voices, "voices", **profile.model_dump())}

    return router
