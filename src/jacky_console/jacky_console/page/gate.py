"""What every request and socket must pass before a route sees it, the static files included."""

import asyncio
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from http import HTTPStatus

from starlette.datastructures import Headers, QueryParams
from starlette.requests import ClientDisconnect
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from jacky_common.errors import JackyError, whereabouts
from jacky_console.page import capabilities
from jacky_console.page.refusals import Refusal, UnavailableError, UnknownLinkError
from jacky_console.page.tickets import Tickets
from jacky_console.page.visitor import SCOPE_KEY, Visitor

MAX_BODY_MEGABYTES = 4
MAX_IMPORT_MEGABYTES = 256
MAX_OPEN = {"websocket": 16, "http": 64}
"""Sockets, and requests under way, of one link."""
REQUESTS_A_SECOND, BURST = 30, 300
"""Of one link."""
RECHECK_SECONDS = 0.5
PROOF = "/api/proof"
"""The one path that needs no capability."""
REVOKED = 4403
"""The code with which a revoked link's sockets are closed."""

_LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost|\[::1\])(:[0-9]{1,5})?")  # any port: a tunnel may end on another
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "manifest-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"referrer-policy", b"no-referrer"),
    (b"cache-control", b"no-store"),
    (b"x-content-type-options", b"nosniff"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]


@dataclass
class _Allowance:
    left: float = BURST
    at: float = 0.0

    def take(self, now: float) -> bool:
        self.left, self.at = min(BURST, self.left + (now - self.at) * REQUESTS_A_SECOND), now
        if allowed := self.left >= 1:
            self.left -= 1
        return allowed


class Gate:
    """A capability, or a ticket for it, begins every path. With no cookie, two links in one browser share nothing."""

    def __init__(
        self,
        app: ASGIApp,
        proxy_host: Callable[[], str],
        report: Callable[[str], object],
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._app, self._proxy_host, self._report, self._clock = app, proxy_host, report, clock
        self._tickets = Tickets()
        self._allowances: defaultdict[str, _Allowance] = defaultdict(_Allowance)
        self._open: Counter[tuple[str, str]] = Counter()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                message = {**message, "headers": [*message.get("headers", ()), *_HEADERS]}
            await send(message)

        capability, slash, route = scope["path"].removeprefix("/").partition("/")
        try:
            if scope["type"] == "http" and scope["path"] == PROOF:
                return await self._prove(scope)(scope, receive, send_with_headers)
            visitor = self._admit(scope, capability, route)
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})  # before the handshake, this is a 403
            answer = refusal.response() if "api/" in scope["path"] else PlainTextResponse(str(refusal), refusal.status)
            return await answer(scope, receive, send_with_headers)
        scope = {**scope, "root_path": f"/{capability}", SCOPE_KEY: visitor}
        self._open[visitor.workspace, scope["type"]] += 1
        try:
            if scope["type"] == "websocket":
                await self._hold_socket(scope, receive, send, capability)
            else:
                await (self._app if slash else RedirectResponse(f"/{capability}/"))(scope, receive, send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:  # noqa: BLE001  (a traceback could quote a conversation or a capability)
            self._report(f"A request failed with {whereabouts(error)}.")
        finally:
            self._open[visitor.workspace, scope["type"]] -= 1

    def _admit(self, scope: Scope, capability: str, route: str) -> Visitor:
        headers = Headers(scope=scope)
        self._check_site(headers)
        visitor = Visitor(workspace := self._opened_by(capability))
        if not self._allowances[workspace].take(self._clock()):
            raise Refusal(f"More than {REQUESTS_A_SECOND} requests a second.", HTTPStatus.TOO_MANY_REQUESTS)
        if self._open[workspace, scope["type"]] >= (most := MAX_OPEN[scope["type"]]):
            raise Refusal(f"This link has {most} requests under way.", HTTPStatus.TOO_MANY_REQUESTS)
        if "transfer-encoding" in headers:
            raise Refusal("A request must give its Content-Length.", HTTPStatus.LENGTH_REQUIRED)
        megabytes = MAX_IMPORT_MEGABYTES if visitor.is_owner and route == "api/import" else MAX_BODY_MEGABYTES
        if int(headers.get("content-length", 0)) > megabytes << 20:
            raise Refusal(f"That is larger than {megabytes} MB.", HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
        return visitor

    def _prove(self, scope: Scope) -> JSONResponse:
        self._check_site(Headers(scope=scope))
        asked, (_, port) = QueryParams(scope["query_string"]), scope["server"]
        if not (proof := self._tickets.proof(_known(), asked.get("name", ""), asked.get("challenge", ""), port)):
            raise UnknownLinkError
        return JSONResponse(proof)

    def _opened_by(self, capability: str) -> str:
        known = _known()
        if not (workspace := known.opens(capability) or self._tickets.opens(known, capability)):
            raise UnknownLinkError
        return workspace

    def _check_site(self, headers: Headers) -> None:
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        proxy = self._proxy_host().lower().removeprefix("https://").strip("/")
        is_loopback = bool(_LOOPBACK.fullmatch(host))
        # Some proxies pass the browser's Host on, and some put ours in its place.
        own = {f"http://{host}" if is_loopback else None, f"https://{proxy}" if proxy else None, None}
        if not (is_loopback or (proxy and host == proxy)):
            raise Refusal("The page is not served under this name. See the setting proxy_host.", HTTPStatus.FORBIDDEN)
        # A picture or a script that another site embeds comes with no Origin. Following a link there is harmless.
        embedded = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        if origin not in own or (embedded and headers.get("sec-fetch-dest") != "document"):
            raise Refusal("Requests from another site are refused.", HTTPStatus.FORBIDDEN)

    async def _hold_socket(self, scope: Scope, receive: Receive, send: Send, capability: str) -> None:
        serving = asyncio.ensure_future(self._app(scope, receive, send))
        try:
            while not (await asyncio.wait([serving], timeout=RECHECK_SECONDS))[0]:
                self._opened_by(capability)
            serving.result()
        except Refusal:
            serving.cancel()
            await send({"type": "websocket.close", "code": REVOKED})
        finally:
            serving.cancel()


def _known() -> capabilities.Capabilities:
    try:
        known = capabilities.read()
    except JackyError:
        raise UnavailableError("The page's links cannot be read. `jacky page` names the cause.") from None
    if not known:
        raise UnknownLinkError
    return known
