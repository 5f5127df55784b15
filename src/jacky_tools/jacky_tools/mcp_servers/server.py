"""An MCP server as a source of tools. What it returns is spoken as its own words, and never acted on."""

import json
import re
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from mcp import MCPError, types

from jacky_common.errors import JackyError
from jacky_common.tools import Call, Outcome, Receipt
from jacky_tools.connections.records import McpServer
from jacky_tools.connections.source import Offer, Source
from jacky_tools.connections.wording import say, sentence, spoken
from jacky_tools.mcp_servers.definitions import offer
from jacky_tools.mcp_servers.session import Session

KEPT_CHARACTERS = 4_000
"""Of a result, in its receipt."""
_PARSED_CHARACTERS = 1_000_000
_SHORTEST_SECRET = 8
_KEY_OPTION = re.compile(r"(?:key|token|secret|password|bearer)[ =](\S+)", re.IGNORECASE)
_NOT_RUN = (types.INVALID_PARAMS, types.METHOD_NOT_FOUND, types.INVALID_REQUEST)


class Server(Source):
    def __init__(self, name: str, config: McpServer) -> None:
        self._name, self._config = name, config
        self._session: Session | None = None
        self._reading: dict[str, bool] = {}
        self._closed = False
        self._changing = threading.Lock()

    def offers(self) -> Sequence[Offer]:
        if session := self._session:
            with suppress(Exception):  # however it failed, a new start is the cure
                return self._listed(session)
            self._drop()
        with self._changing:
            if self._closed:
                return ()
            self._session = session = Session(self._config)
        try:
            session.open()
            return self._listed(session)
        except Exception as error:  # noqa: BLE001  (the SDK raises what its transports do)
            self._drop()
            raise JackyError(sentence(spoken(self._without_secrets(self._cause(error, session))))) from None

    def perform(self, call: Call, seconds: float) -> Receipt:
        def receipt(outcome: Outcome, phrase: str, text: str = "") -> Receipt:
            text = self._without_secrets(text)
            summary = say(call.language, phrase, name=self._name, text=sentence(spoken(_parsed(text))))
            return call.receipt(outcome, summary, result=text[:KEPT_CHARACTERS])

        if not (session := self._session):
            return receipt(Outcome.FAILED, "unreachable")
        try:
            result = session.call(call.tool, dict(call.arguments), seconds)
        except Exception as error:  # noqa: BLE001
            if isinstance(error, MCPError) and error.code in _NOT_RUN:
                return receipt(Outcome.FAILED, "reports_error", error.message)
            self._drop(wait=False)
            return receipt(Outcome.UNKNOWN, "no_answer")
        text = "\n".join(block.text for block in result.content if isinstance(block, types.TextContent)).strip()
        text = text or (json.dumps(result.structured_content) if result.structured_content else "")
        text = text or ", ".join(f"({block.type})" for block in result.content)
        if result.is_error:
            return receipt(Outcome.FAILED, "reports_error", text or "error")
        phrases = ("no_result", "result") if self._reading.get(call.tool) else ("reports_bare_done", "reports_done")
        return receipt(Outcome.SUCCEEDED, phrases[bool(spoken(_parsed(text)))], text)

    def close(self) -> None:
        self._closed = True
        self._drop()

    def _listed(self, session: Session) -> list[Offer]:
        offers = {each.tool.name: each for each in map(offer, session.tools()) if each}
        self._reading = {name: not each.tool.changes_world for name, each in offers.items()}
        return list(offers.values())

    def _drop(self, *, wait: bool = True) -> None:
        with self._changing:
            session, self._session = self._session, None
        if session:
            (ending := threading.Thread(target=session.close, name="ending")).start()
            ending.join(None if wait else 0)

    def _cause(self, error: BaseException, session: Session) -> str:
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, OSError) and error.filename:
            return f"{error.filename} cannot be used: {error.strerror}"
        cause = "It gave no answer in time" if isinstance(error, TimeoutError) else str(error) or type(error).__name__
        return f"{sentence(cause)} It last wrote: {session.complaint}" if session.complaint else cause

    def _without_secrets(self, text: str) -> str:
        """A server may quote its token in an error, and a receipt goes into bags."""
        config, url = self._config, urlsplit(self._config.url)
        given = [*config.env.values(), *config.headers.values(), *dict(parse_qsl(url.query)).values()]
        given += _KEY_OPTION.findall(" ".join(config.args))
        for secret in (value.split()[-1] for value in (*given, url.password or "") if value.strip()):
            if len(secret) >= _SHORTEST_SECRET and not secret.startswith("/"):
                text = text.replace(secret, "(hidden)")
        return text


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(text[:_PARSED_CHARACTERS]), dict | list):
            return value
    return text[:KEPT_CHARACTERS]
