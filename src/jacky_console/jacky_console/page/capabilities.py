"""The secrets in the page's links, and the workspace that each opens.

The owner's is kept as it is, so that it can be printed again. Of a guest's only the hash is kept. The page node and
`jacky page` both change the file, so a link can be revoked while Jacky is stopped.
"""

import hashlib
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock
from pydantic import BaseModel, Field, ValidationError

from jacky_common.errors import JackyError
from jacky_common.files import paths

FORMAT = 1
MAX_GUESTS = 100


class _Format(BaseModel):
    format: int = FORMAT


class Capabilities(_Format):
    owner: str = Field(pattern=r"^[\w-]{32,}$")
    guests: dict[str, str] = {}
    """Each guest's name, and the SHA-256 of their capability."""
    last_port: int = Field(default=0, ge=0, le=65535)
    """Tried first when any port will do, so that links outlive a restart."""

    def opens(self, capability: str) -> str | None:
        """The workspace, if the capability is good."""
        digest = _digest(capability)
        return next((space for space, sha in self.digests().items() if secrets.compare_digest(sha, digest)), None)

    def digests(self) -> dict[str, str]:
        """The SHA-256 of each workspace's capability."""
        return {paths.OWNER: _digest(self.owner)} | {workspace_of(name): sha for name, sha in self.guests.items()}


def workspace_of(guest: str) -> str:
    """The prefix keeps a guest named `home`, or named like a robot, out of that workspace."""
    return f"guest-{guest}"


def file() -> Path:
    return paths.home() / "page_links.json"


def read() -> Capabilities | None:
    """None until a page has run with this home."""
    try:
        content = file().read_bytes()
        if (found := _Format.model_validate_json(content).format) > FORMAT:
            raise JackyError(f"{file()} is from a newer Jacky: its format is {found}, and this reads {FORMAT}.")
        return Capabilities.model_validate_json(content)
    except FileNotFoundError:
        return None
    except OSError as error:
        raise JackyError(f"{file()} cannot be read: {error.strerror}.") from None
    except ValidationError:
        raise JackyError(f"{file()} is damaged. Delete it and restart Jacky, which makes new links.") from None


@contextmanager
def changing() -> Iterator[Capabilities]:
    """Read, or start with a new owner's capability, and write back."""
    try:
        with filelock.FileLock(paths.private_dir(paths.home()) / "page_links.lock", timeout=10, mode=0o600):
            capabilities = read() or Capabilities(owner=_fresh())
            yield capabilities
            paths.write_private(file(), capabilities.model_dump_json(indent=2) + "\n")
    except OSError as error:
        raise JackyError(f"{file()} cannot be written: {error.strerror or 'it is locked'}.") from None


def add_guest(name: str) -> str:
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise JackyError(f"{name[:60]!r} is no name for a guest: use up to 40 of a-z, 0-9, '-' and '_'.")
    with changing() as capabilities:
        if name in capabilities.guests:
            raise JackyError(f"{name} already has a link. `jacky page revoke {name}` makes way for a new one.")
        if len(capabilities.guests) >= MAX_GUESTS:
            raise JackyError(f"There are {MAX_GUESTS} guests' links, which is the limit. Revoke one.")
        capabilities.guests[name] = _digest(capability := _fresh())
    return capability


def revoke_guest(name: str) -> None:
    with changing() as capabilities:
        if not capabilities.guests.pop(name, None):
            raise JackyError(f"No guest named {name[:60]!r} has a link. `jacky page list` shows them.")


def renew_owner() -> None:
    with changing() as capabilities:
        capabilities.owner = _fresh()


def _fresh() -> str:
    return secrets.token_urlsafe(24)


def _digest(capability: str) -> str:
    return hashlib.sha256(capability.encode(errors="replace")).hexdigest()
