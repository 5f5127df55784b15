"""The OpenAI-compatible backend, against a real llama-server."""

import http.client
import http.server
import json
import socket
import subprocess
import threading
import time

import pytest
from live_graph import until

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.tools import Tool, arguments_schema
from jacky_cortex.backends.chat import Message, Prompt, ToolCall
from jacky_cortex.backends.control import CancelledError, Control
from jacky_cortex.backends.reply import ReplyParser
from jacky_cortex.backends.server import ServerModel

VOLUME = Tool(name="set_volume", parameters=arguments_schema(percent={"type": "integer", "enum": [20]}))
MUTE = Tool(name="set_muted", parameters=arguments_schema(muted={"type": "boolean"}))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def get(port, path):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    try:
        connection.request("GET", path)
        response = connection.getresponse()
        return response.status == 200 and json.load(response)
    except OSError:
        return None
    finally:
        connection.close()


@pytest.fixture(scope="module")
def port(needs):
    needs("llama-server")
    port, file = free_port(), models.locate("smollm2-135m") / "model.gguf"
    options = f"--host 127.0.0.1 --port {port} -t 1 -tb 1 -c 4096 -np 1 -b 64 --slots --offline".split()
    with subprocess.Popen(["llama-server", "-m", file, *options], stderr=subprocess.DEVNULL) as server:
        try:
            until(lambda: get(port, "/health"))
            yield port
        finally:
            server.kill()


def model(port):
    return ServerModel(f"http://127.0.0.1:{port}/v1", context_tokens=4096, small=True)


def asking(text, **options):
    return Prompt(messages=(Message("user", text),), **options)


def calls(port, prompt):
    parser = ReplyParser()
    assert not parser.feed("".join(model(port).stream(prompt, Control()))).strip()
    return parser.calls


def test_a_reply_streams_in_pieces(port):
    pieces = list(model(port).stream(asking("Which country is Paris in?", max_tokens=20), Control()))
    assert len(pieces) > 2
    assert "France" in "".join(pieces)


def test_required_calls_are_enforced(port):
    first, second = calls(port, asking("Quieter, and mute.", tools=(VOLUME, MUTE), required=((VOLUME,), (MUTE,))))
    assert first == ToolCall("set_volume", {"percent": 20})
    assert second.name == "set_muted"


def test_cancelling_during_the_prefill_frees_the_server(port):
    control = Control()
    threading.Thread(target=lambda: until(lambda: get(port, "/slots")[0]["is_processing"]) and control.cancel()).start()
    with pytest.raises(CancelledError):
        list(model(port).stream(asking("many words " * 1500, max_tokens=900), control))
    # The server looks for a lost client only after a second with no other request.
    until(lambda: time.sleep(1.5) or not get(port, "/slots")[0]["is_processing"])
    assert get(port, "/slots")[0]["next_token"][0]["n_decoded"] < 900


def test_the_servers_refusal_is_passed_on(port):
    with pytest.raises(JackyError, match=r"400.*context"):
        list(model(port).stream(asking("many words " * 3000), Control()))


def test_a_server_that_is_down_is_one_line():
    with pytest.raises(JackyError, match="not answering"):
        list(model(free_port()).stream(asking("Hi"), Control()))


@pytest.mark.parametrize("url", ["http://models.example/v1", "http://localhost.example/v1", "http://[bad"])
def test_only_this_machine_may_be_named(url):
    with pytest.raises(JackyError, match="this machine"):
        ServerModel(url, context_tokens=4096, small=True)


def test_streamed_calls_are_joined_reasoning_is_dropped_and_the_picture_is_sent():
    bodies = []
    deltas = [
        {"reasoning_content": "They want it lower."},
        {"tool_calls": [{"index": 0, "function": {"name": "set_volume", "arguments": '{"perc'}}]},
        {"tool_calls": [{"index": 0, "function": {"arguments": 'ent": 20}'}}]},
    ]

    class ToolCallingServer(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_response(200)
            self.end_headers()
            for delta in deltas:
                self.wfile.write(f"data: {json.dumps({'choices': [{'delta': delta}]})}\n\n".encode())

    with http.server.HTTPServer(("127.0.0.1", 0), ToolCallingServer) as server:
        threading.Thread(target=server.handle_request).start()
        prompt = asking("Quieter.", optional=(VOLUME,), picture="data:image/jpeg;base64,AAAA")
        assert calls(server.server_port, prompt) == [ToolCall("set_volume", {"percent": 20})]
    assert bodies[0]["tools"][0]["function"]["name"] == "set_volume"
    assert bodies[0]["messages"][-1]["content"][1]["image_url"]["url"] == prompt.picture
