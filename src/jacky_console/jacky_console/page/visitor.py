"""Who is behind a request, and the checks that routes put on it and on its text."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel, StringConstraints
from starlette.requests import HTTPConnection

from jacky_common.files import paths
from jacky_console.page.refusals import Refusal

SCOPE_KEY = "jacky.visitor"


@dataclass(frozen=True)
class Visitor:
    workspace: str

    @property
    def is_owner(self) -> bool:
        return self.workspace == paths.OWNER

    def screened(self, text: str) -> str:
        """A node's message about its storage names the folder, which is not a guest's to know."""
        return text if self.is_owner else text.replace(str(paths.home()), "Jacky's folder")


async def visitor_of(connection: HTTPConnection) -> Visitor:
    visitor: Visitor = connection.scope[SCOPE_KEY]
    return visitor


Anyone = Annotated[Visitor, Depends(visitor_of)]


async def _refuse_guests(visitor: Anyone) -> None:
    if not visitor.is_owner:
        raise Refusal("A guest's link does not open this.", HTTPStatus.FORBIDDEN)


OWNER_ONLY = [Depends(_refuse_guests)]

Text = Annotated[str, StringConstraints(max_length=8000, pattern=r"^[^\x00]*$")]
"""What a ROS string can carry. With a constraint, pydantic also refuses half a surrogate pair."""


class Body(BaseModel, extra="forbid"):
    """A request never names its workspace: the link does."""
