"""Robots' capability tokens. Only a token's hash is kept, and forgetting leaves them alone."""

import hashlib
import secrets
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from jacky_common.files import paths
from jacky_memory.refusals import Code, Refusal
from jacky_memory.store.records import GUEST, OWNER, USER


@dataclass(frozen=True)
class Grant:
    workspace: str
    read_only: bool
    sha256: str


class _File(BaseModel):
    format: Literal[1] = 1
    robots: dict[str, Grant] = {}


def file() -> Path:
    return paths.home() / "fleet_tokens.json"


def grants() -> dict[str, Grant]:
    try:
        return _File.model_validate_json(file().read_bytes()).robots
    except FileNotFoundError:
        return {}
    except ValidationError:
        line = "The file of robots' tokens is damaged or from a newer Jacky. Update Jacky, or delete fleet_tokens.json."
        raise Refusal(line, Code.STORAGE) from None


def grant(robot: str, workspace: str = "", *, read_only: bool = False) -> str:
    """A new token, by default for a workspace of the robot's name."""
    if not robot or robot in grants():
        raise Refusal(f"{robot[:64]!r} already has a token. Revoke it first." if robot else "Name the robot.")
    if robot in (USER, OWNER, GUEST):
        raise Refusal(f"{robot!r} stands for a person in memory. Give the robot another name.")
    if not workspace and (robot == paths.OWNER or robot.startswith("guest-")):
        raise Refusal(f"To open a person's memory to a robot, give the workspace {robot[:64]} in so many words.")
    token = f"jk_{secrets.token_hex(20)}"
    new = Grant(paths.workspace_name(workspace or robot), read_only, _digest(token))
    _save({**grants(), paths.workspace_name(robot): new})
    return token


def revoke(robot: str) -> None:
    if robot not in (granted := grants()):
        raise Refusal(f"No robot named {robot[:64]!r} has a token.", Code.NOT_FOUND)
    _save({name: grant for name, grant in granted.items() if name != robot})


def admitted(token: str, workspace: str, *, writes: bool) -> tuple[str, str]:
    """The robot whose token it is, and the workspace that its request may use."""
    digest = _digest(token)
    holders = ((robot, grant) for robot, grant in grants().items() if secrets.compare_digest(grant.sha256, digest))
    robot, held = next(holders, ("", None))
    if held is None:
        raise Refusal("The token is unknown or revoked.", Code.DENIED)
    if workspace not in ("", held.workspace):
        raise Refusal("The token is for another workspace.", Code.DENIED)
    if writes and held.read_only:
        raise Refusal("The token is read-only.", Code.DENIED)
    return robot, held.workspace


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def _save(robots: dict[str, Grant]) -> None:
    paths.write_private(file(), _File(robots=robots).model_dump_json(indent=2) + "\n")
