"""The gate, in front of an app that only says whom it serves."""

import hashlib
import hmac
import json

import pytest
from starlette.applications import Starlette
from starlette.responses import PlainTextResponse
from starlette.routing import Route, WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from jacky_common.errors import JackyError
from jacky_console.page import capabilities, gate, server
from jacky_console.page.visitor import SCOPE_KEY, Visitor

HERE = "127.0.0.1:8765"


async def whose(request):
    if "fail" in request.query_params:
        raise ValueError("Bob lives in Hamburg")
    return PlainTextResponse(request.scope[SCOPE_KEY].workspace)


async def hold(socket):
    await socket.accept()
    await socket.send_text(socket.scope[SCOPE_KEY].workspace)
    await socket.receive()


class Site:
    def __init__(self):
        self.proxy, self.now, self.log = "", 1000.0, []
        app = Starlette(routes=[WebSocketRoute("/live", hold), Route("/{rest:path}", whose, methods=["GET", "POST"])])
        guarded = gate.Gate(app, lambda: self.proxy, self.log.append, lambda: self.now)
        self.client = TestClient(guarded, base_url=f"http://{HERE}")
        self.guest = capabilities.add_guest("anna")
        self.owner = capabilities.read().owner

    def socket(self, capability, headers=()):
        return self.client.websocket_connect(f"ws://{HERE}/{capability}/live", headers=dict(headers))

    def admits(self, capability, headers=(), status=403):
        """The workspace, or None; a request and a socket must agree."""
        answer = self.client.get(f"/{capability}/api/link", headers=dict(headers))
        try:
            with self.socket(capability, headers) as socket:
                assert socket.receive_text() == answer.text
                return answer.text
        except WebSocketDisconnect:
            assert answer.status_code == status
            return None


@pytest.fixture
def site():
    return Site()


def test_a_link_opens_its_own_workspace_and_nothing_else_opens_any(site):
    assert (site.admits(site.owner), site.admits(site.guest)) == ("home", "guest-anna")
    stored_hash = capabilities.read().guests["anna"]
    assert not any(map(site.admits, ["home", site.owner[:-1], site.owner + "x", stored_hash, "ü"]))
    assert {site.client.get(path).status_code for path in ("/", "/static/app.js", "/api/link", "/docs")} == {403}
    assert site.client.get(f"/{site.owner}").url.path == f"/{site.owner}/"


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "127.0.0.1.other.example:8765"},
        {"host": "other.example", "origin": "http://other.example"},
        {"origin": "http://other.example"},
        {"origin": "http://127.0.0.1:8766"},
        {"origin": "null"},
        {"origin": "https://"},
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
        {"sec-fetch-site": "same-site", "sec-fetch-dest": "script"},
    ],
)
def test_another_site_is_refused_even_with_the_link(site, headers):
    assert site.admits(site.owner, headers) is None


def test_a_tunnel_a_named_proxy_and_a_followed_link_are_admitted(site):
    assert site.admits(site.owner, {"host": "localhost:9000", "origin": "http://localhost:9000"})
    assert site.admits(site.owner, {"sec-fetch-site": "cross-site", "sec-fetch-dest": "document"})
    proxied = [{"host": host, "origin": "https://jacky.example"} for host in ("jacky.example", HERE)]
    assert not any(site.admits(site.owner, headers) for headers in proxied)
    site.proxy = "https://Jacky.example/"
    assert all(site.admits(site.owner, headers) for headers in proxied)
    assert not site.admits(site.owner, {"host": "jacky.example", "origin": "http://jacky.example"})


def test_no_answer_is_cached_sets_a_cookie_or_passes_the_link_on(site):
    for path in ("/", f"/{site.owner}/"):
        headers = site.client.get(path).headers
        assert (headers["referrer-policy"], headers["cache-control"]) == ("no-referrer", "no-store")
        assert "default-src 'none'" in headers["content-security-policy"] and "set-cookie" not in headers


def test_revoking_closes_the_socket_and_renewing_ends_the_old_link(site):
    with site.socket(site.guest) as socket:
        socket.receive_text()
        capabilities.revoke_guest("anna")
        assert socket.receive()["code"] == gate.REVOKED
    capabilities.renew_owner()
    assert [site.admits(link) for link in (site.guest, site.owner, capabilities.read().owner)] == [None, None, "home"]


def signed(key, words):
    return hmac.new(hashlib.sha256(key.encode()).hexdigest().encode(), words.encode(), "sha256").hexdigest()


def test_a_proof_opens_nothing_and_a_ticket_only_its_own_workspace_until_it_is_revoked(site):
    asked = {"name": signed(site.guest, "name"), "challenge": "ü"}
    answer = site.client.get("/api/proof", params=asked).json()
    assert answer["proof"] == signed(site.guest, f"proof 8765 {answer['run']} ü")
    assert not any(map(site.admits, [asked["name"], *answer.values()]))
    assert site.client.get("/api/proof", params=asked, headers={"origin": "http://other.example"}).status_code == 403
    assert site.admits(ticket := signed(site.guest, f"ticket {answer['run']}")) == "guest-anna"
    capabilities.revoke_guest("anna")
    assert not site.admits(ticket)
    assert all(site.client.get("/api/proof", params=given).json()["revoked"] for given in (asked, {}, {"name": "ü"}))


def test_each_link_has_limits_of_its_own(site, monkeypatch):
    large = b" " * ((gate.MAX_BODY_MEGABYTES << 20) + 1)
    tried = [(site.owner, "ask"), (site.guest, "import"), (site.owner, "import")]
    assert [site.client.post(f"/{c}/api/{route}", content=large).status_code for c, route in tried] == [413, 413, 200]
    assert site.client.post(f"/{site.owner}/api/ask", content=iter([b"{}"])).status_code == 411

    monkeypatch.setitem(gate.MAX_OPEN, "websocket", 1)
    with site.socket(site.guest), site.socket(site.owner), pytest.raises(WebSocketDisconnect), site.socket(site.guest):
        pass

    monkeypatch.setattr(gate, "BURST", 5)
    assert [site.client.get(f"/{site.guest}/").status_code for _ in range(6)] == [200] * 5 + [429]
    assert site.admits(site.owner)
    site.now += 1
    assert site.admits(site.guest)


def test_a_fault_is_logged_without_its_words_or_the_link(site):
    assert site.client.get(f"/{site.owner}/?fail").status_code == 500
    [line] = site.log
    assert "ValueError at test_gate.py" in line and "Bob" not in line and site.owner not in line


def test_a_guest_is_not_told_where_jacky_keeps_its_files(home):
    line = f"Memory in {home}/workspaces cannot be used."
    assert Visitor("home").screened(line) == line and str(home) not in Visitor("guest-anna").screened(line)


def test_the_file_is_private_holds_no_guests_link_and_refuses_a_newer_format(site):
    file = capabilities.file()
    assert file.stat().st_mode & 0o077 == 0 and site.guest not in file.read_text()
    for name, cause in (("anna", "already has a link"), ("../home", "no name for a guest")):
        with pytest.raises(JackyError, match=cause):
            capabilities.add_guest(name)
    for content, cause in ((json.dumps({"format": 2}), "newer Jacky"), ('{"owner": ""}', "is damaged")):
        file.write_text(content)
        with pytest.raises(JackyError, match=cause):
            capabilities.renew_owner()
        assert file.read_text() == content and not site.admits(site.owner, status=503)


def test_a_taken_port_gives_way_to_the_last_one_or_to_any():
    with server.listen(0, 0) as taken:
        host, port = taken.getsockname()
        with server.listen(port, port) as other:
            last = other.getsockname()[1]
        with server.listen(port, last) as again:
            assert (host, again.getsockname()[1]) == ("127.0.0.1", last) and last != port
