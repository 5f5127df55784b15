"""A request that the page turns down."""

from http import HTTPStatus

from starlette.responses import JSONResponse

from jacky_common.errors import JackyError


class Refusal(JackyError):
    def __init__(self, line: str, status: HTTPStatus = HTTPStatus.BAD_REQUEST) -> None:
        super().__init__(line)
        self.status = status

    def response(self) -> JSONResponse:
        return JSONResponse({"error": str(self)}, self.status)


class UnknownLinkError(Refusal):
    """The one refusal after which an open page stops trying."""

    def __init__(self) -> None:
        super().__init__("This link opens nothing. `jacky page` prints the owner's.", HTTPStatus.FORBIDDEN)

    def response(self) -> JSONResponse:
        return JSONResponse({"error": str(self), "revoked": True}, self.status)


class UnavailableError(Refusal):
    """A node that is needed is down, or did not answer."""

    def __init__(self, line: str) -> None:
        super().__init__(line, HTTPStatus.SERVICE_UNAVAILABLE)
