"""Reads the files that owners bring: the `mcpServers` JSON of other assistants, and a robot's YAML."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from jacky_common.errors import JackyError
from jacky_tools.connections.records import Connection, House, McpServer, Name, fault_of
from jacky_tools.robot.description import Robot

HOUSE_PATH = "/api/mcp"
"""Home Assistant's own MCP server. Jacky uses its WebSocket API instead, which lets it read each change back."""
_VARIABLE = re.compile(r"\$\{(?:env:)?([^}]*?)(?::-([^}]*))?\}")
_MAX_VALUES = 50_000


def read_connections(text: str, file: Path) -> dict[str, Connection]:
    content = _parsed(text, file)
    try:
        if isinstance(servers := content.get("mcpServers", content.get("servers")), dict):
            found = _servers(servers, file.absolute().parent)
        elif "tools" in content:
            robot = Robot.model_validate(content).beside(file)
            found = {
                robot.name or re.sub(r"\W+", "_", file.stem).strip("_") or "robot": Connection(to=robot, trusted=True)
            }
        else:
            raise JackyError("it has neither `mcpServers` nor a robot's `tools`.")
        return named(found)
    except ValidationError as error:
        raise JackyError(f"{file}: {fault_of(error)}") from None
    except JackyError as error:
        raise JackyError(f"{file}: {error}") from None


def named(connections: Mapping[str, Connection]) -> dict[str, Connection]:
    return TypeAdapter(dict[Name, Connection]).validate_python(connections)


def server(given: Mapping[str, Any], folder: Path) -> Connection:
    """A command is to find what it would find in this shell, also once Jacky runs as a service."""
    fields = {key: value for key in ("command", "args", "env", "cwd", "headers") if (value := given.get(key))}
    found = McpServer(**fields, url=given.get("url") or given.get("serverUrl") or given.get("httpUrl") or "")
    if found.command:
        here = {"env": {"PATH": os.environ.get("PATH", os.defpath), **found.env}}
        place = {"cwd": str(folder / Path(found.cwd).expanduser()), "command": os.path.expanduser(found.command)}  # noqa: PTH111  (it would drop a leading ./)
        return Connection(to=found.model_copy(update=here | place))
    token = next((value for key, value in found.headers.items() if key.lower() == "authorization"), "")
    if (url := found.url.rstrip("/")).endswith(HOUSE_PATH) and token.count(".") == 2:  # its tokens are JWTs
        return Connection(to=House(url=url.removesuffix(HOUSE_PATH), token=token.split()[-1]))
    return Connection(to=found)


def _servers(entries: Mapping[str, Any], folder: Path) -> dict[str, Connection]:
    found = {}
    for name, entry in entries.items():
        try:
            if not isinstance(entry, dict):
                raise JackyError("it must have a command or a url.")
            if entry.get("disabled"):
                continue
            if "sse" in (entry.get("type"), entry.get("transport")):
                raise JackyError("Jacky speaks stdio and streamable HTTP, and not the older SSE.")
            found[name] = server(_expanded(entry), folder)
        except (ValidationError, JackyError, RuntimeError) as error:
            cause = fault_of(error) if isinstance(error, ValidationError) else error
            raise JackyError(f"server {str(name)[:60]!r}: {cause}") from None
    if not found:
        raise JackyError("it names no server that is switched on.")
    return found


def _expanded(value: Any) -> Any:
    """With `${NAME}` and `${NAME:-default}` from the environment."""

    def looked_up(variable: re.Match[str]) -> str:
        if (found := os.environ.get(variable[1], variable[2])) is None:
            raise JackyError(f"it needs the environment variable {variable[1][:60]}, which is not set.")
        return found

    if isinstance(value, dict):
        return {key: _expanded(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_expanded(each) for each in value]
    return _VARIABLE.sub(looked_up, value) if isinstance(value, str) else value


def _parsed(text: str, file: Path) -> dict[str, Any]:
    """An error gives only its place, since the line may hold a token."""
    try:
        content = (
            json.loads(text)
            if file.suffix.lower() == ".json" or text.lstrip()[:1] == "{"
            else YAML(typ="safe").load(text)
        )
    except json.JSONDecodeError as error:
        raise JackyError(f"{file}, line {error.lineno}: that is not valid JSON: {error.msg}.") from None
    except (YAMLError, ValueError, TypeError, RecursionError) as error:
        line = f", line {mark.line + 1}" if (mark := getattr(error, "problem_mark", None)) else ""
        cause = str(getattr(error, "problem", None) or getattr(error, "reason", type(error).__name__))
        raise JackyError(f"{file}{line}: that is not valid YAML: {cause.partition(' with value')[0][:100]}.") from None
    if not isinstance(content, dict):
        raise JackyError(f"{file} has neither `mcpServers` nor a robot's `tools`.")
    values: list[Any] = [content]
    for value in values:  # with aliases followed, which a few lines can make endless
        values += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        if len(values) > _MAX_VALUES:
            raise JackyError(f"{file} has more than {_MAX_VALUES:,} values.")
    return content
