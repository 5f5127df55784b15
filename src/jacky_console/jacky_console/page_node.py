"""The node behind the web page. ROS runs on the main thread, and the page on an event loop beside it."""

from typing import Any

from std_srvs.srv import Trigger

from jacky_common.errors import JackyError
from jacky_common.files import forgetting
from jacky_common.node import JackyNode, run
from jacky_console.page import capabilities, server
from jacky_console.page.app import Page
from jacky_console.page.graph import Graph
from jacky_console.page.link import NODE
from jacky_console.page.settings import LOOPBACK, PAGE, PORT, PROXY_HOST


class PageNode(JackyNode):
    def __init__(self) -> None:
        super().__init__(NODE, PAGE)
        with capabilities.changing() as known:
            listener = server.listen(self.settings[PORT], known.last_port)
            known.last_port = port = listener.getsockname()[1]
        if self.settings[PORT] not in (0, port):
            self.warn("port", f"Port {self.settings[PORT]} cannot be had, so the page is on port {port}.")
        self._address = f"http://{LOOPBACK}:{port}"
        self._server = server.Server(listener)
        self._page = Page(
            Graph(self, self._server.loop),
            proxy_host=lambda: self.settings[PROXY_HOST],
            report=lambda line: self.get_logger().error(line),
        )
        self.create_service(Trigger, "~/address", self._on_address)
        self.create_service(
            Trigger, f"~/{forgetting.FORGOTTEN_SERVICE}", self._on_forgotten, callback_group=self.concurrent
        )
        self.create_timer(1.0, self._check_server)
        self._server.start(self._page.app, self._page.run)

    def close(self) -> None:
        self._server.stop()

    def _check_server(self) -> None:
        if not self._server.alive:  # or the node would look well and serve nothing
            raise JackyError("The page's server has stopped.")

    def _on_address(self, _: Any, response: Trigger.Response) -> Trigger.Response:
        response.success, response.message = True, self._address
        return response

    async def _on_forgotten(self, _: Any, response: Trigger.Response) -> Trigger.Response:
        await self.result_of(self._server.submit(self._page.obey_epochs()))
        response.success = True
        return response


def main() -> None:
    run(PageNode)


if __name__ == "__main__":
    main()
