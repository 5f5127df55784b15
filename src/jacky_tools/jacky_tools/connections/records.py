"""The file of connections. It holds tokens, so it is the owner's alone, and no message quotes a value from it."""

import ipaddress
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self
from urllib.parse import urlsplit

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, model_validator

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_tools.robot.description import Robot

MAX_CONNECTIONS = 32


def _web_address(url: str) -> str:
    if url and not ((parts := urlsplit(url)).scheme in ("http", "https") and parts.hostname and parts.port != 0):
        raise ValueError("must start with http:// or https://")
    return url


Name = Annotated[str, Field(pattern=r"^\w[\w .@/-]{0,63}$")]
Text = Annotated[str, Field(pattern=r"^[^\x00]*$", max_length=20_000)]
Header = Annotated[str, Field(pattern=r"^[ -~]*$", max_length=20_000)]
Url = Annotated[Header, AfterValidator(_web_address)]


class _Record(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, coerce_numbers_to_str=True)


class McpServer(_Record):
    kind: Literal["mcp"] = "mcp"
    command: Text = ""
    args: list[Text] = []
    env: dict[Text, Text] = {}
    cwd: Text = ""
    url: Url = ""
    headers: dict[Header, Header] = {}

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either a command or a url")
        return self


class House(_Record):
    kind: Literal["house"] = "house"
    url: Annotated[Url, Field(min_length=1)]
    token: Annotated[Header, Field(min_length=1)]


class Decision(_Record):
    allowed: bool
    digest: str = ""
    unasked: bool = False
    """The owner wants no question before a call."""
    fixed: dict[str, Any] = {}
    """Values that the owner has given once and for all."""


class Connection(_Record):
    to: Annotated[McpServer | House | Robot, Field(discriminator="kind")]
    trusted: bool = False
    """Whether a tool is allowed until it is denied."""
    decisions: dict[str, Decision] = {}

    @property
    def other_host(self) -> str:
        """Where its requests go, if that is off this machine."""
        if isinstance(self.to, Robot):
            return "" if self.to.ros.localhost_only else f"ROS domain {self.to.ros.domain} of your network"
        host = urlsplit(self.to.url).hostname or "localhost"
        try:
            return "" if ipaddress.ip_address(host).is_loopback else host
        except ValueError:
            return "" if host == "localhost" else host


class _File(BaseModel):
    format: Literal[1] = 1
    connections: dict[Name, Connection] = {}


def file() -> Path:
    return paths.home() / "connections.json"


def load() -> dict[str, Connection]:
    try:
        return _File.model_validate_json(file().read_bytes()).connections
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise JackyError(f"{file()} cannot be read: {error.strerror}.") from None
    except ValidationError as error:
        raise JackyError(f"{file()} is damaged, or from a newer Jacky: {fault_of(error)}") from None


def save(connections: Mapping[str, Connection]) -> None:
    try:
        paths.write_private(file(), _File(connections=dict(connections)).model_dump_json(indent=2) + "\n")
    except OSError as error:
        raise JackyError(f"{file()} cannot be written: {error.strerror}.") from None


def fault_of(error: ValidationError) -> str:
    fault = error.errors()[0]
    causes = {
        "extra_forbidden": "there is no such key",
        "missing": "this key is missing",
        "string_pattern_mismatch": "it has a form or a character that is not allowed there",
    }
    cause = causes.get(fault["type"], fault["msg"].removeprefix("Value error, "))
    place = re.sub(r"\.\[key\]$", "", ".".join(str(part)[:60] for part in fault["loc"]))
    return f"{place}: {cause}.".removeprefix(": ")
