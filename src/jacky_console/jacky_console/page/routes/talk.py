"""Typed turns, stopping them, and the user's opinion of them."""

import asyncio
from collections import defaultdict
from http import HTTPStatus
from pathlib import PurePath
from typing import Any, Literal

from fastapi import APIRouter, WebSocket
from jacky_msgs.action import Ask
from jacky_msgs.srv import Flag, Rate, RecentTurns
from std_srvs.srv import Trigger

from jacky_common.files import paths
from jacky_console.page.chat import Exchange
from jacky_console.page.graph import Graph
from jacky_console.page.live import TICK_SECONDS, Live
from jacky_console.page.refusals import Refusal, UnavailableError
from jacky_console.page.routes.failures import FLAG_SECONDS
from jacky_console.page.routes.memory import checked
from jacky_console.page.visitor import OWNER_ONLY, Anyone, Body, Text, Visitor
from jacky_console.terminal import utterance

MAX_WAITING = 3
"""Unanswered messages: the owner's, and all guests' together. Each guest has one, since the cortex has one queue."""


class Message(Body):
    text: str
    silent: bool = False


class Rating(Body):
    turn_id: Text
    rating: Literal[-1, 0, 1]


class Noticed(Body):
    turn_ids: list[Text]


class Complaint(Body):
    turn_id: Text
    note: Text = ""
    meant: Text = ""


def routes(graph: Graph, live: Live) -> APIRouter:
    router = APIRouter()
    handles: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    """By workspace and key, the goals under way; None until the cortex has taken one."""
    tasks: set[asyncio.Task[None]] = set()

    def exchange_of(visitor: Visitor, turn_id: str) -> Exchange:
        if not (exchange := live.chat(visitor.workspace).find(turn_id)):
            raise Refusal("This conversation has no such turn.", HTTPStatus.NOT_FOUND)
        return exchange

    async def see_through(workspace: str, key: str) -> None:
        chat, handle = live.chat(workspace), handles[workspace][key]
        finished = asyncio.create_task(graph.finished_turn(handle))
        try:
            while not (await asyncio.wait([finished], timeout=TICK_SECONDS))[0]:
                if not live.keeps(workspace, chat):
                    await graph.cancel_turn(handle)
            live.finish(chat, finished.result(), key)
        except UnavailableError as error:
            chat.fail(key, str(error))
        finally:
            del handles[workspace][key]

    @router.websocket("/live")
    async def follow(socket: WebSocket, visitor: Anyone) -> None:
        await live.serve(socket, visitor)

    @router.get("/link")
    async def link(visitor: Anyone) -> dict[str, object]:
        return {"workspace": visitor.workspace, "owner": visitor.is_owner}

    @router.post("/ask", status_code=HTTPStatus.ACCEPTED)
    async def ask(visitor: Anyone, message: Message) -> dict[str, str]:
        workspace, text = visitor.workspace, utterance.checked(message.text)
        waiting = sum(len(own) for name, own in handles.items() if (name == paths.OWNER) == visitor.is_owner)
        if waiting >= MAX_WAITING or (handles[workspace] and not visitor.is_owner):
            raise Refusal("Jacky is still answering. Send it again in a moment.", HTTPStatus.TOO_MANY_REQUESTS)
        chat = live.chat(workspace)
        key = chat.typed(text)
        handles[workspace][key] = None
        goal = Ask.Goal(text=text, workspace=workspace, silent=message.silent or not visitor.is_owner)
        try:
            handles[workspace][key] = await graph.begin_turn(
                goal, lambda news: chat.progress(key, news.feedback.turn_id, news.feedback.receipts)
            )
        except BaseException:
            del handles[workspace][key]
            chat.withdraw(key)
            raise
        tasks.add(task := asyncio.create_task(see_through(workspace, key)))
        task.add_done_callback(tasks.discard)
        return {"key": key}

    @router.post("/stop", status_code=HTTPStatus.NO_CONTENT)
    async def stop(visitor: Anyone) -> None:
        under_way = list(filter(None, handles[visitor.workspace].values()))
        # Also a turn that was spoken, or typed elsewhere. First, or it could hit one that began after the reply ended.
        if visitor.is_owner:
            await graph.call("cortex", Trigger, "stop", Trigger.Request())
        for handle in under_way:
            await graph.cancel_turn(handle)

    @router.post("/rate", status_code=HTTPStatus.NO_CONTENT)
    async def rate(visitor: Anyone, given: Rating) -> None:
        exchange = exchange_of(visitor, given.turn_id)
        request = Rate.Request(workspace=visitor.workspace, turn_id=given.turn_id, rating=given.rating)
        checked(await graph.call("memory", Rate, "memory/rate", request))
        exchange.rating = given.rating
        live.chat(visitor.workspace).changed(exchange)

    @router.post("/noticed", status_code=HTTPStatus.NO_CONTENT)
    async def noticed(visitor: Anyone, given: Noticed) -> None:
        chat = live.chat(visitor.workspace)
        for exchange in filter(None, map(chat.find, given.turn_ids)):
            exchange.rings = False
            chat.changed(exchange)

    @router.get("/flag", dependencies=OWNER_ONLY)
    async def recorded() -> dict[str, list[str]]:
        held = await graph.call("recorder", RecentTurns, "recorder/recent", RecentTurns.Request())
        return {"turn_ids": [turn.turn_id for turn in held.turns]}

    @router.post("/flag", dependencies=OWNER_ONLY, status_code=HTTPStatus.NO_CONTENT)
    async def flag(visitor: Anyone, given: Complaint) -> None:
        exchange = exchange_of(visitor, given.turn_id)
        request = Flag.Request(turn_id=given.turn_id, note=given.note, meant=given.meant)
        if (answer := await graph.call("recorder", Flag, "recorder/flag", request, FLAG_SECONDS)).error_code:
            raise Refusal(answer.error_msg)
        exchange.flagged, exchange.bag = True, PurePath(answer.path).name
        live.chat(visitor.workspace).changed(exchange)
        live.tell(visitor.workspace, {"type": "bags"})

    return router
