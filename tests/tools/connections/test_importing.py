import json
from pathlib import Path

import pytest

from jacky_common.errors import JackyError
from jacky_tools.connections.importing import read_connections

FILE = Path("/home/ada/config.json")


def read(servers, key="mcpServers"):
    return read_connections(json.dumps({key: servers, "theme": "dark"}, indent="\t"), FILE)


@pytest.mark.parametrize("key", ["mcpServers", "servers"])
def test_other_assistants_files_are_read_as_they_are(key, monkeypatch):
    monkeypatch.setenv("KEY", "k-1")
    found = read(
        {
            "files": {
                "type": "stdio",
                "command": "npx",
                "args": ["-y", 7],
                "env": {"A": "${KEY}", "B": "${NONE:-b}"},
                "autoApprove": ["x"],
            },
            "far": {"type": "http", "url": "https://mcp.example.org/mcp?key=1"},
            "old": {"command": "x", "disabled": True},
            "home": {"url": "http://localhost:8123/api/mcp", "headers": {"Authorization": "Bearer a.b.c"}},
        },
        key,
    )
    files, far, home = found.values()
    assert (files.to.args, files.to.env["A"], files.to.env["B"], files.to.cwd) == (["-y", "7"], "k-1", "b", "/home/ada")
    assert [each.other_host for each in found.values()] == ["", "mcp.example.org", ""]
    assert (far.to.kind, home.to.kind, home.to.url, home.to.token) == ("mcp", "house", "http://localhost:8123", "a.b.c")
    assert not any(each.trusted for each in found.values())


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({}, "either a command or a url"),
        ("npx", "must have a command or a url"),
        ({"url": "ftp://example.org/secret"}, "url: must start with http"),
        ({"url": "http://localhost/sse", "type": "sse"}, "not the older SSE"),
        ({"command": "x", "args": "secret"}, "args: Input should be a valid list"),
        ({"command": "x", "env": {"A": "${input:key}"}}, "needs the environment variable input:key"),
        ({"url": "http://localhost", "headers": {"A": "secret\nB: c"}}, "headers.A: it has a form or a character"),
    ],
)
def test_a_bad_server_is_named_with_its_cause_and_none_of_its_values(entry, cause):
    with pytest.raises(JackyError, match=f"server 'one': .*{cause}") as refusal:
        read({"one": entry})
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has neither"),
        ('{"mcpServers": {\n"a": {"command": "secret",}}}', "line 2: that is not valid JSON"),
        ("tools:\n\tdock: {}", "line 2: that is not valid YAML"),
        ("tools: {}", "tools: Dictionary should have at least 1 item"),
        ("a: &a [*a, *a]\ntools: *a", "more than 50,000 values"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(text, cause):
    with pytest.raises(JackyError, match=cause):
        read_connections(text, Path("tools.yaml"))
