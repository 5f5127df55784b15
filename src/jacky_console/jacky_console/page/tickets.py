"""How an open tab works without sending its link's key again. The other half is `static/tickets.js`.

While Jacky is stopped, any program can hold the page's port. So a tab first asks for a proof that the server knows
its key, and then uses a ticket in the key's place. A ticket is good for one run of the server: one that reaches a
stranger, because the server ended just after its proof, opens nothing.
"""

import hmac
import secrets

from jacky_console.page.capabilities import Capabilities


class Tickets:
    def __init__(self) -> None:
        self._run = secrets.token_hex(16)

    def proof(self, known: Capabilities, name: str, challenge: str, port: int) -> dict[str, str] | None:
        """For the link that goes by `name`. It names the port, or a stranger could pass on that of a moved Jacky."""
        for digest in known.digests().values():
            if _matches(name, digest, "name"):
                return {"run": self._run, "proof": _signed(digest, f"proof {port} {self._run} {challenge}")}
        return None

    def opens(self, known: Capabilities, ticket: str) -> str | None:
        """The workspace, if the ticket is good."""
        words = f"ticket {self._run}"
        return next((space for space, digest in known.digests().items() if _matches(ticket, digest, words)), None)


def _signed(digest: str, words: str) -> str:
    return hmac.new(digest.encode(), words.encode(errors="replace"), "sha256").hexdigest()


def _matches(given: str, digest: str, words: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), _signed(digest, words).encode())
