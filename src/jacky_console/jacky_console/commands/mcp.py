"""`jacky mcp`: Jacky's memory as an MCP server on standard input and output, for the holder of a robot's token."""

import argparse
import os
from typing import Annotated, Any

from jacky_msgs.srv import Forget, Recall, Remember
from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import Field

from jacky_common.errors import JackyError
from jacky_console.graph.client import Client, add_options
from jacky_memory.fleet.services import FOR_ROBOTS

TOKEN = "JACKY_TOKEN"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = f"The variable {TOKEN} holds a token from `jacky memory tokens add NAME`."
    add_options(parser)


def run(arguments: argparse.Namespace) -> int:
    if not (token := os.environ.get(TOKEN, "").strip()):
        raise JackyError(f"Put a token in the variable {TOKEN}. `jacky memory tokens add NAME` makes one.")
    with Client(arguments) as graph:
        _server(graph, token).run()
    return 0


def _server(graph: Client, token: str) -> MCPServer:
    server = MCPServer("jacky", log_level="CRITICAL")  # a log line could quote a memory

    def call(kind: Any, name: str, **fields: object) -> Any:
        try:
            response = graph.call(kind, f"{FOR_ROBOTS}/{name}", kind.Request(token=token, **fields))
        except JackyError as error:
            raise ToolError(str(error)) from None
        if response.error_code:
            raise ToolError(response.error_msg)
        return response

    @server.tool(annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))
    def recall(query: str, k: Annotated[int, Field(ge=1, le=100)] = 10) -> list[dict[str, str]]:
        """Search long-term memory by a question or keywords. Returns up to k facts and remarks, the best first."""
        hits = call(Recall, "recall", query=query, k=k).hits
        return [{field: getattr(hit, field) for field in ("id", "kind", "text", "speaker", "time")} for hit in hits]

    @server.tool(annotations=ToolAnnotations(destructive_hint=False, open_world_hint=False))
    def remember(text: str) -> dict[str, list[str]]:
        """Keep a fact of one or a few sentences in long-term memory. Returns its ids."""
        return {"ids": list(call(Remember, "remember", text=text).ids)}

    @server.tool(annotations=ToolAnnotations(destructive_hint=True, open_world_hint=False))
    def forget(id: str = "", about: str = "") -> dict[str, int]:
        """Erase a memory for good: give its id, or else a name or words that single it out. Returns how much went."""
        gone = call(Forget, "forget", id=id, about=about)
        return {"facts": gone.facts, "turns": gone.turns}

    return server
