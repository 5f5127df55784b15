"""The node that offers the tools of the owner's MCP servers, house and robots."""

import json
import time
from typing import Any

from jacky_msgs.msg import Event, Skeletons
from jacky_msgs.srv import Connect
from pydantic import BaseModel, ValidationError
from std_msgs.msg import Bool

from jacky_common.errors import JackyError
from jacky_common.lifecycle.workers import WorkerThread
from jacky_common.node import JackyNode, run
from jacky_common.provider import offer_tools
from jacky_common.ros import conversions, qos
from jacky_common.tools import Receipt
from jacky_tools.connections import records
from jacky_tools.connections.records import Connection, House, McpServer, Name
from jacky_tools.connections.source import Source
from jacky_tools.connections.switchboard import CONNECT_SECONDS, Switchboard
from jacky_tools.robot.robot import RobotSource

STARTING_SECONDS = 15.0
"""How long the node counts as starting while a connection has not answered."""


class _Arguments(BaseModel):
    connections: dict[Name, Connection] = {}
    names: list[str] = []
    unasked: bool = False
    fixed: dict[str, Any] = {}


class ToolsNode(JackyNode):
    def __init__(self) -> None:
        super().__init__("tools")
        self._events = self.create_publisher(Event, "events", qos.STREAM)
        self._board = board = Switchboard(self._source)
        self._began, self.ready = time.monotonic(), not board.lines
        self._changes = WorkerThread("connections", 2 * CONNECT_SECONDS)
        self._warned: set[str] = set()
        self._skeletons: Any = None
        offer_tools(self, board.tools, board.perform, withheld=board.withheld, running=board.running)
        self.create_subscription(Bool, "halt", lambda _: board.halt(), qos.STREAM)
        self.create_service(Connect, "~/connect", self._on_connect, callback_group=self.concurrent)
        self.create_timer(0.5, self._take_stock)

    def close(self) -> None:
        self._board.close()
        self._changes.shutdown(wait=False, cancel_futures=True)

    def _source(self, name: str, connection: Connection) -> Source:
        """A library is loaded only once the owner has a use for it."""
        if isinstance(connection.to, McpServer):
            from jacky_tools.mcp_servers.server import Server  # noqa: PLC0415

            return Server(name, connection.to)
        if isinstance(connection.to, House):
            from jacky_tools.house.house import HouseSource  # noqa: PLC0415

            return HouseSource(connection.to, self._announce)
        return RobotSource(connection.to, self._announce)

    def _announce(self, receipt: Receipt) -> None:
        self._events.publish(
            Event(source="tools", text=receipt.summary, receipts=[conversions.receipt_to_msg(receipt)])
        )

    def _take_stock(self) -> None:
        """A server's own words may hold anything, so they stay out of the log."""
        board = self._board
        self.ready |= all(line.is_tried for line in board.lines.values())
        self.ready |= time.monotonic() - self._began > STARTING_SECONDS
        troubles = {name: f"{name} cannot be reached." for name, line in board.lines.items() if line.trouble}
        for name in {entry.connection for entry in board.entries() if entry.state == "changed"}:
            troubles[name] = f"A tool of {name} has changed, and is off until you allow it again."
        troubles = {f"connection {name}": f"{line} See `jacky tools list`." for name, line in troubles.items()}
        troubles |= {"connections": board.fault} if board.fault else {}
        for subject in self._warned - troubles.keys():
            self.recover(subject)
        for subject, line in troubles.items():
            self.warn(subject, line)
        self._warned = set(troubles)
        if self._watchers() and not self._skeletons:
            self._skeletons = self.create_subscription(Skeletons, "skeletons", self._on_skeletons, qos.SENSOR)
        elif self._skeletons and not self._watchers():
            self.destroy_subscription(self._skeletons)
            self._skeletons = None

    def _watchers(self) -> list[RobotSource]:
        sources = (line.source for line in self._board.lines.values())
        return [source for source in sources if isinstance(source, RobotSource) and source.gets_skeletons]

    def _on_skeletons(self, skeletons: Skeletons) -> None:
        for robot in self._watchers():
            robot.share(skeletons)

    async def _on_connect(self, request: Connect.Request, response: Connect.Response) -> Connect.Response:
        try:
            arguments = _Arguments.model_validate_json(request.arguments or "{}")
            response.result = json.dumps(await self.offload(self._changes, self._obey, request.verb, arguments))
        except (JackyError, ValidationError) as error:
            response.error_code = 1
            response.error_msg = records.fault_of(error) if isinstance(error, ValidationError) else str(error)
        return response

    def _obey(self, verb: str, arguments: _Arguments) -> list[dict[str, Any]]:
        board, refused = self._board, {}
        if verb == "add":
            refused = board.add(arguments.connections)
            about = arguments.connections.keys() - refused.keys()
        elif verb in ("allow", "deny"):
            about = board.decide(
                arguments.names, allowed=verb == "allow", unasked=arguments.unasked, fixed=arguments.fixed
            )
        elif verb == "remove":
            about = set()
            for name in arguments.names:
                board.remove(name)
        elif verb == "list":
            if board.fault:
                raise JackyError(board.fault)
            board.refresh()
            about = set(board.lines)
        else:
            raise JackyError(f"There is no verb {verb[:40]!r}.")
        described = [each for each in board.described() if each["name"] in about]
        return described + [{"name": name, "refused": why} for name, why in refused.items()]


def main() -> None:
    run(ToolsNode)


if __name__ == "__main__":
    main()
