"""The OpenAI-compatible backend, against the real llama-server and the real Ollama."""

import contextlib
import http.server
import json
import os
import socket
import subprocess
import threading

import httpx2
import psutil
import pytest

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.settings import Settings
from jacky_common.tools import Tool, arguments_schema
from jacky_cortex import readiness
from jacky_cortex.backends import server_facts
from jacky_cortex.backends.chat import Message, Prompt, ToolCall
from jacky_cortex.backends.control import CancelledError, Control
from jacky_cortex.backends.reply import ReplyParser
from jacky_cortex.backends.server import ServerModel
from jacky_cortex.settings import CORTEX
from jacky_tools.pc.catalog import TOOLS

from harness.live_graph import until

VOLUME = Tool(name="set_volume", parameters=arguments_schema(percent={"type": "integer", "enum": [20]}))
MUTE = Tool(name="set_muted", parameters=arguments_schema(muted={"type": "boolean"}))
WRITE_NOTE = next(tool for tool in TOOLS if tool.name == "write_note")
CONTEXT = 3072
ENDLESS = Prompt(messages=(Message("user", "Count from 1 to 900: 1, 2, 3, 4, 5, 6, 7, 8,"),), max_tokens=900)

# SmolLM2's own template has no tools. These lay a call out as the model is shown it in `test_a_call_streams`.
JINJA = """{% for m in messages %}<|im_start|>{{ m.role }}
{{ m.content or '' }}{% if loop.first and tools %}Tools: {{ tools | tojson }}{% endif %}\
{% for c in m.tool_calls or [] %}<tool_call>{"name": "{{ c.function.name }}", "arguments": \
{{ c.function.arguments | tojson }}}</tool_call>{% endfor %}<|im_end|>
{% endfor %}{% if add_generation_prompt %}<|im_start|>assistant
{% endif %}"""
GO_TEMPLATE = """{{ if .Tools }}<|im_start|>system
Tools: {{ .Tools }}<|im_end|>
{{ end }}{{ range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}{{ if .ToolCalls }}<tool_call>{{ range .ToolCalls }}{"name": "{{ .Function.Name }}", "arguments": \
{{ .Function.Arguments }}}{{ end }}</tool_call>{{ end }}<|im_end|>
{{ end }}<|im_start|>assistant
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def answers(url):
    with contextlib.suppress(httpx2.HTTPError):
        return httpx2.get(url, trust_env=False).is_success


@contextlib.contextmanager
def serving(program, folder):
    """The model's URL, and the process that computes."""
    port, file = free_port(), models.locate("smollm2-135m") / "model.gguf"
    base = f"http://127.0.0.1:{port}"
    own = {"HOME": str(folder), "OLLAMA_HOST": base, "OLLAMA_NO_CLOUD": "1", "OLLAMA_CONTEXT_LENGTH": str(CONTEXT)}
    options = f"--host 127.0.0.1 --port {port} -t 1 -tb 1 -c {CONTEXT} -np 1 -b 64 --offline".split()
    command = ["ollama", "serve"] if program == "ollama" else [program, "-m", file, *options, "--chat-template", JINJA]
    quietly = {"env": os.environ | own, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with psutil.Popen(command, **quietly) as server:
        try:
            until(lambda: answers(f"{base}/v1/models") and (program == "ollama" or answers(f"{base}/health")))
            for name, template in (("tiny", f'TEMPLATE """{GO_TEMPLATE}"""'), ("plain", "")) * (program == "ollama"):
                tuning = "PARAMETER num_thread 1\nPARAMETER repeat_penalty 1"  # so that it may copy what it is shown
                (folder / "Modelfile").write_text(f"FROM {file}\n{tuning}\n{template}")
                subprocess.run(["ollama", "create", name, "-f", folder / "Modelfile"], check=True, **quietly)
            yield f"{base}/v1#tiny", lambda: [server, *server.children(recursive=True)][-1]
        finally:
            with contextlib.suppress(psutil.NoSuchProcess):
                for process in (*server.children(recursive=True), server):
                    process.kill()


@pytest.fixture(scope="module", params=["llama-server", "ollama"])
def program(request, needs):
    needs(request.param)
    return request.param


@pytest.fixture(scope="module")
def server(program, tmp_path_factory):
    with serving(program, tmp_path_factory.mktemp("server")) as started:
        yield started


@pytest.fixture
def model(server):
    return opened(server[0])


def opened(url):
    return ServerModel(url, context_tokens=16384, small=False)


def asking(text, **options):
    return Prompt(messages=(Message("user", text),), **options)


def calls(model, prompt):
    parser = ReplyParser()
    assert not parser.feed("".join(model.stream(prompt, Control()))).strip()
    return parser.calls


def test_the_context_and_the_size_are_the_servers(model):
    assert (model.context_tokens, model.small) == (CONTEXT, True)


def test_talk_streams_in_pieces(model):
    pieces = list(model.stream(asking("What is the capital of France?", max_tokens=20), Control()))
    assert len(pieces) > 2
    assert "Paris" in "".join(pieces)


def test_a_call_streams(model):
    wanted = ToolCall("set_volume", {"percent": 20})
    shown = (Message("user", "Quieter."), Message("assistant", calls=(wanted,)), Message("tool", "ok")) * 4
    prompt = Prompt(messages=(*shown, Message("user", "Quieter.")), optional=(VOLUME,), max_tokens=60)
    assert calls(model, prompt)[0] == wanted


def test_required_calls_are_enforced(model):
    first, second = calls(model, asking("Quieter, and mute.", tools=(VOLUME, MUTE), required=((VOLUME,), (MUTE,))))
    assert first == ToolCall("set_volume", {"percent": 20})
    assert second.name == "set_muted"


def test_a_forced_note_keeps_its_grammar_although_its_text_may_be_long(model):
    shown = (
        Message("user", "Note: tea."),
        Message("assistant", '[{"name": "write_note", "arguments": {"text": "tea"}}]'),
    )
    (call,) = calls(model, Prompt(messages=(*shown, Message("user", "Note: milk.")), required=((WRITE_NOTE,),)))
    assert call.name == "write_note" and "milk" in call.arguments["text"]


def test_the_planner_gets_one_of_its_options(model):
    assert list(model.choose(asking("Say talk or media."), ["talk", "media"], Control())) in (["talk"], ["media"])


def test_a_cancel_frees_the_server(model, server):
    control, worker = Control(), server[1]()
    with pytest.raises(CancelledError):
        for _ in model.stream(ENDLESS, control):
            control.cancel()
    until(lambda: worker.cpu_percent(1.5) < 20)
    assert "".join(model.stream(asking("Hi", max_tokens=3), Control()))


def test_a_server_that_dies_in_mid_reply_is_an_error(program, tmp_path):
    with serving(program, tmp_path) as (url, worker), pytest.raises(JackyError, match="model server"):
        for count, _ in enumerate(opened(url).stream(ENDLESS, Control())):
            if count == 2:
                worker().kill()


def test_doctor_finds_the_server_and_names_its_models(server, monkeypatch):
    monkeypatch.setattr(server_facts, "USUAL_PORTS", [httpx2.URL(server[0]).port, free_port()])
    findings = readiness.findings({"cortex": Settings("cortex", CORTEX)})
    (found,) = (finding.detail for finding in findings if finding.subject == "model server")
    assert server[0].removesuffix("#tiny") in found and ("tiny" in found or "model.gguf" in found)


def test_ollamas_models_are_named_and_one_with_no_tools_in_its_template_is_told_them_in_words(needs, tmp_path):
    needs("ollama")
    with serving("ollama", tmp_path) as (url, _):
        with pytest.raises(JackyError, match="tiny:latest"):
            opened(url.replace("tiny", "absent"))
        plain = opened(url.replace("tiny", "plain"))
        assert "".join(plain.stream(asking("Quieter.", optional=(VOLUME,), max_tokens=5), Control()))


def test_a_server_that_is_down_is_one_line():
    with pytest.raises(JackyError, match="not answering"):
        opened(f"http://127.0.0.1:{free_port()}/v1")


@pytest.mark.parametrize("url", ["http://models.example/v1", "http://localhost.example/v1", "http://[bad"])
def test_only_this_machine_may_be_named(url):
    with pytest.raises(JackyError, match="this machine"):
        opened(url)


@contextlib.contextmanager
def stand_in(deltas=(), listed=()):
    """A server's URL, and the bodies that it is sent."""
    bodies = []

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.answer(json.dumps({"models": listed}))

        def do_POST(self):
            bodies.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.answer(
                "".join(f"data: {json.dumps({'choices': [{'delta': d}]})}\n\n" for d in deltas) + "data: [DONE]\n"
            )

        def answer(self, text):
            self.send_response(200)
            self.end_headers()
            self.wfile.write(text.encode())

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", bodies
        finally:
            server.shutdown()


@pytest.mark.parametrize("name", ["big:120b-cloud", "big:CLOUD", "renamed"])
def test_a_cloud_model_is_refused_before_a_word_is_sent(name):
    listed = [{"name": "renamed:latest", "digest": "1", "remote_host": "https://cloud.example"}]
    with stand_in(listed=listed) as (url, bodies), pytest.raises(JackyError, match="cloud model"):
        opened(f"{url}#{name}")
    assert bodies == []


def test_a_model_that_has_become_a_cloud_model_is_refused_too():
    listed = [{"name": "mine:latest", "digest": "1"}]
    with stand_in(listed=listed) as (url, bodies):
        model = opened(f"{url}#mine")
        listed[0]["remote_model"] = "big"
        with pytest.raises(JackyError, match="cloud model"):
            list(model.stream(asking("A secret."), Control()))
    assert "secret" not in str(bodies)


def test_streamed_calls_are_joined_reasoning_is_switched_off_and_dropped_and_the_picture_is_sent():
    deltas = [
        {"reasoning_content": "They want it lower."},
        {"tool_calls": [{"index": 0, "function": {"name": "set_volume", "arguments": '{"perc'}}]},
        {"tool_calls": [{"index": 0, "function": {"arguments": 'ent": 20}'}}]},
    ]
    prompt = asking("Quieter.", optional=(VOLUME,), picture="data:image/jpeg;base64,AAAA")
    with stand_in(deltas) as (url, bodies):
        assert calls(opened(url), prompt) == [ToolCall("set_volume", {"percent": 20})]
    assert (bodies[0]["tools"][0]["function"]["name"], bodies[0]["reasoning_effort"]) == ("set_volume", "none")
    assert bodies[0]["messages"][-1]["content"][1]["image_url"]["url"] == prompt.picture
