"""The first visit, the day, the tools, and the way in from a phone."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import cv2
import httpx2
import numpy as np
from playwright.sync_api import expect

from jacky_common import models
from jacky_common.settings import LANGUAGE, Settings
from jacky_console.model_files import downloads
from jacky_cortex.settings import CORTEX

from harness.live_graph import PATIENCE, until
from harness.page_driver import SCRIPTED, agree, assert_usable, press, say


def test_a_first_visit_leads_through_five_steps_once(jacky, visit):
    jacky.graph.set("page", set_up=False)
    tab = visit()
    tab.set_viewport_size({"width": 375, "height": 667})
    steps = tab.get_by_role("region", name="First steps")
    steps.get_by_label("Jacky hears and speaks").select_option("de")
    until(lambda: Settings("cortex", CORTEX)[LANGUAGE] == "de")
    steps.get_by_label("Jacky hears and speaks").select_option("en")
    for shown in ("smollm3-3b", "The microphone", "Remember our conversations", "Allow clipboard"):
        press(steps, "Next")
        expect(steps).to_contain_text(shown)
        if shown.startswith("Remember"):
            steps.get_by_role("switch").click()
            until(lambda: jacky.curate("status")["enabled"])
        assert_usable(tab, shown)
    press(steps, "Done")
    expect(visit().get_by_text("Say hello")).to_be_visible()


def test_a_download_shows_its_progress_and_its_failure(jacky, visit, tmp_path, monkeypatch):
    sources, go_on = models.lookup("smollm3-3b").sources, threading.Event()

    class Hub(BaseHTTPRequestHandler):
        """It sends zeros, and waits halfway."""

        def do_HEAD(self):
            self.source = source = next(each for each in sources if self.path.endswith(f"/{each.file}"))
            self.send_response(200)
            for name, value in {
                "content-length": source.size,
                "etag": source.sha256,
                "x-repo-commit": "0" * 40,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            self.wfile.write(bytes(self.source.size // 2))
            go_on.wait(PATIENCE)
            self.wfile.write(bytes(self.source.size - self.source.size // 2))

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub, monkeypatch.context() as patch:
        threading.Thread(target=hub.serve_forever, daemon=True).start()
        patch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.server_port}")
        patch.setenv("JACKY_MODELS", str(tmp_path))
        jacky.graph.stop("page")
        jacky.start("page")
        tab = visit(jacky.link + "#settings/models")
        largest = max(sources, key=lambda source: source.size)
        (earlier := tmp_path / ".partial" / "smollm3-3b" / "sources").mkdir(parents=True)
        with downloads.part_of(earlier / largest.file, largest).open("wb") as part:
            part.truncate(largest.size // 2)
        press(tab, "Resume smollm3-3b")
        until(lambda: 0.3 < tab.get_by_role("progressbar").evaluate("bar => bar.position") <= 0.5)
        go_on.set()
        expect(tab.locator(".error")).to_contain_text("wrong size or checksum")
        hub.shutdown()
    jacky.graph.stop("page")
    jacky.start("page")


def test_timers_the_agenda_and_lists_are_shown_and_changed(jacky, visit):
    tab = visit(jacky.link + "#day")
    for minutes in ("9", "20"):
        tab.get_by_label("Minutes").fill(minutes)
        press(tab, "Start")
        expect(tab.get_by_text(f"Timer of {minutes:0>2}:00")).to_be_visible()
    press(tab, "Cancel: Timer of 09:00")
    expect(tab.locator(".countdown")).to_have_count(1)
    press(tab, "Pause")
    expect(tab.get_by_role("button", name="Resume")).to_be_visible()

    tab.get_by_label("What").fill("Call the vet")
    tab.get_by_label("When").fill(time.strftime("%Y-%m-%dT10:30", time.localtime(time.time() + 2 * 86400)))
    press(tab, "Add")
    tab.get_by_role("button", name=re.compile("Cancel: Call the vet")).click()
    expect(tab.get_by_text("Nothing is planned.")).to_be_visible()

    for item in ("eggs", SCRIPTED):
        tab.get_by_label("Item").fill(item)
        press(tab, "Put it on")
        expect(tab.locator(".rows li", has_text=item)).to_be_visible()
    press(tab, "Cross off eggs")
    expect(tab.locator(".rows li", has_text="eggs")).to_have_count(0)
    jacky.graph.set("desktop", allow_notes=False)
    expect(tab.get_by_text("This is switched off")).to_be_visible()
    assert tab.title() != "run" and not tab.errors


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_open(port):
    with socket.socket() as probe:
        return not probe.connect_ex(("127.0.0.1", port))


def started(stack, command, port, **environment):
    process = stack.enter_context(subprocess.Popen(list(map(str, command)), env=os.environ | environment))
    stack.callback(process.terminate)
    until(lambda: is_open(port))


def test_a_server_is_connected_allowed_and_removed_and_no_program_can_be_added(jacky, visit):
    with ExitStack() as stack:
        server = Path(__file__).parents[3] / "tools" / "connections" / "mcp_stand_in.py"
        started(stack, [sys.executable, server, port := free_port()], port, SHED_TOKEN="sesame-0123456789")
        jacky.graph.start("tools", "jacky_tools.tools_node")
        jacky.graph.ready()
        tab = visit(jacky.link + "#settings/tools")
        expect(tab.get_by_text("Nothing is connected")).to_be_visible()
        tab.get_by_label("Kind").select_option("mcp")
        for label, text in {
            "Name": "shed",
            "Address": f"http://127.0.0.1:{port}/mcp",
            "token": "sesame-0123456789",
        }.items():
            tab.get_by_label(label).fill(text)
        press(tab, "Connect")
        press(tab, "Allow order_seeds")
        expect(tab.locator("li", has_text="Order seeds").first).to_contain_text("asks first")
        assert "sesame" not in tab.content()
        press(tab, "Remove shed")
        agree(tab, "Remove")
        expect(tab.get_by_text("Nothing is connected")).to_be_visible()
    program = {"kind": "mcp", "name": "x", "url": "", "command": "true"}
    assert httpx2.post(f"{jacky.link}api/tools/add", json=program, trust_env=False).status_code == 400


def test_the_manuals_proxy_serves_the_link_in_the_qr_code_and_the_page_can_be_installed(
    jacky, visit, playwright, needs, tmp_path
):
    needs("caddy")
    manual = (Path(__file__).parents[4] / "docs" / "phone.md").read_text()
    host = f"127.0.0.1:{(port := free_port())}"
    config = re.search(r"```caddyfile\n(.*?)```", manual, re.DOTALL)[1].replace("192.168.1.20:8443", host)
    config = config.replace("192.168.1.20", "127.0.0.1").replace("127.0.0.1:8765", urlsplit(jacky.link).netloc)
    (tmp_path / "Caddyfile").write_text(config)
    tab = visit(jacky.link + "#settings/phone")
    tab.get_by_label("The proxy's address").fill(host)
    press(tab, "Save")
    tab.get_by_text("Show the code").click()
    picture = cv2.imdecode(np.frombuffer(tab.locator(".qr").screenshot(), np.uint8), cv2.IMREAD_GRAYSCALE)
    link = cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0]  # the plain detector misses one code in sixty
    assert link == jacky.command("page", "phone")["link"] == f"https://{host}{urlsplit(jacky.link).path}"

    with ExitStack() as stack:
        started(stack, ["caddy", "run", "--config", tmp_path / "Caddyfile"], port, HOME=str(tmp_path))
        until(lambda: next(tmp_path.rglob("127.0.0.1.crt"), None))
        trust = ssl.create_default_context(cafile=next(tmp_path.rglob("root.crt")))

        def answer():
            with suppress(httpx2.ConnectError):  # Caddy stores a certificate before it serves it
                return httpx2.get(link, verify=trust, trust_env=False)

        assert until(answer).is_success
        options = {"executable_path": shutil.which("chromium"), "args": ["--ignore-certificate-errors"]}
        context = stack.enter_context(playwright.chromium.launch_persistent_context(tmp_path / "profile", **options))
        (phone := context.new_page()).goto(link)
        expect(say(phone, "Hello from the phone.").locator(".said")).to_contain_text("Good to know.")
        tools = context.new_cdp_session(phone)
        assert json.loads(tools.send("Page.getAppManifest")["data"])["start_url"] == link
        assert tools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
