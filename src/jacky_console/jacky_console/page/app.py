"""The page, put together: its routes and static files behind the gate."""

from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse, Response
from starlette.staticfiles import StaticFiles

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.page.gate import Gate
from jacky_console.page.graph import Graph
from jacky_console.page.graph_settings import GraphSettings
from jacky_console.page.live import Live
from jacky_console.page.refusals import Refusal
from jacky_console.page.replays import Replays
from jacky_console.page.routes import connections, day, failures, memory, settings, setup, sight, talk, voice
from jacky_console.page.transfers import Transfers
from jacky_console.page.visitor import visitor_of

STATIC = Path(__file__).with_name("static")


class Page:
    def __init__(self, graph: Graph, *, proxy_host: Callable[[], str], report: Callable[[str], object]) -> None:
        self._live = live = Live(graph)
        self._replays = Replays(graph.namespace, lambda: live.tell(paths.OWNER, {"type": "bags"}))
        self._transfers = Transfers()
        known = GraphSettings(graph)
        api = FastAPI(
            openapi_url=None,  # and with it the documentation pages
            redirect_slashes=False,
            telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
            exception_handlers=dict.fromkeys((JackyError, RequestValidationError, HTTPException), _refuse),
        )
        for router in (
            talk.routes(graph, live),
            memory.routes(graph, self._transfers),
            sight.routes(graph),
            voice.routes(graph),
            day.routes(graph),
            connections.routes(graph),
            failures.routes(graph, self._replays),
            settings.routes(known),
            setup.routes(known, proxy_host),
        ):
            api.include_router(router, prefix="/api")
        api.add_route("/", _index)
        api.mount("/static", StaticFiles(directory=STATIC, follow_symlink=True))  # colcon can install links
        self.app = Gate(api, proxy_host, report)

    async def run(self) -> None:
        await self._live.run()

    async def obey_epochs(self) -> None:
        self._live.obey_epochs()
        self._replays.obey_epoch()
        self._transfers.sweep()


def _index(request: Request) -> Response:
    """A tab is told the port that proofs must name, since behind a tunnel or a proxy it sees another."""
    _, port = request.scope["server"]
    return HTMLResponse((STATIC / "index.html").read_text(encoding="utf-8").replace("{port}", str(port)))


async def _refuse(request: Request, error: Exception) -> Response:
    """Every fault as one line, which repeats none of the input."""
    line, status = str(error), error.status if isinstance(error, Refusal) else HTTPStatus.BAD_REQUEST
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        line = f"{str(first['loc'][:2][-1]).encode(errors='replace').decode()[:60]}: {first['msg']}."
    elif isinstance(error, HTTPException):
        line, status = f"{error.detail}.", HTTPStatus(error.status_code)
    return Refusal((await visitor_of(request)).screened(line), status).response()
