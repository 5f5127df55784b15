"""The profiles, in one file apart from memory. A profile has no sound, and no word that was said."""

import uuid
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field, FiniteFloat, ValidationError

from jacky_common.errors import JackyError
from jacky_common.files import paths

MAX_PROFILES, LONGEST_NAME = 20, 40
_SIZE = 256


class Profile(BaseModel, frozen=True):
    name: str
    owner: bool
    vector: Annotated[tuple[FiniteFloat, ...], Field(min_length=_SIZE, max_length=_SIZE)]
    workspace: Annotated[str, Field(pattern=rf"^{paths.VISITOR}-[0-9a-f]{{8}}$")] = Field(
        default_factory=lambda: f"{paths.VISITOR}-{uuid.uuid4().hex[:8]}"
    )
    """While they are not the owner. It is not made of the name, so a later namesake inherits nothing."""
    made: date = Field(default_factory=date.today)


class _File(BaseModel):
    format: Literal[1] = 1
    profiles: list[Profile]


def file() -> Path:
    return paths.home() / "voices.json"


def load() -> list[Profile]:
    try:
        return _File.model_validate_json(file().read_bytes()).profiles
    except FileNotFoundError:
        return []
    except OSError as error:
        raise JackyError(f"{file()} cannot be read: {error.strerror}.") from None
    except ValidationError:
        raise JackyError(f"{file()} is damaged, or from a newer Jacky. Run `jacky voices erase --all`.") from None


def save(profiles: Sequence[Profile]) -> None:
    try:
        if profiles:
            paths.write_private(file(), _File(profiles=list(profiles)).model_dump_json())
        else:
            file().unlink(missing_ok=True)
    except OSError as error:
        raise JackyError(f"{file()} cannot be written: {error.strerror}.") from None
