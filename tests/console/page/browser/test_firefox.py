"""The main paths in a stock Firefox, over WebDriver BiDi: Playwright drives only its own build."""

import json
import socket
import subprocess
from contextlib import ExitStack, suppress

import pytest
from jacky_msgs.msg import Mic
from websockets.sync.client import connect

from jacky_common.ros import qos

from harness.live_graph import until
from harness.page_driver import VIEWS

ENTER, ESCAPE = "\ue007", "\ue00c"
PREFERENCES = {
    "media.navigator.streams.fake": True,
    "media.navigator.permission.disabled": True,
    "media.cubeb.force_mock_context": True,  # a machine with no sound card
}


class Firefox:
    def __init__(self, line):
        self._line, self._number, self.errors = line, 0, []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self._tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self._number += 1
        self._line.send(json.dumps({"id": self._number, "method": method, "params": params}))
        while (answer := json.loads(self._line.recv(60))).get("id") != self._number:
            self.errors += [answer["params"]["text"]] * (answer["params"]["type"] == "javascript")
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, link):
        self.send("browsingContext.navigate", context=self._tab, url=link, wait="complete")

    def run(self, script):
        given = {"target": {"context": self._tab}, "awaitPromise": True, "userActivation": True}
        return self.send("script.evaluate", expression=script, **given).get("result", {}).get("value")

    def shows(self, selector, text):
        until(lambda: self.run(f"document.querySelector({json.dumps(selector)})?.textContent.includes({text!r})"))

    def click(self, selector):
        until(lambda: self.run(f"(e => e && (e.focus(), e.click(), true))(document.querySelector({selector!r}))"))

    def type(self, text):
        keys = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        self.send("input.performActions", context=self._tab, actions=[{"type": "key", "id": "keys", "actions": keys}])


@pytest.fixture(scope="module")
def browser(needs, tmp_path_factory):
    needs("firefox-esr")
    profile = tmp_path_factory.mktemp("firefox")
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in PREFERENCES.items())
    (profile / "user.js").write_text("".join(lines))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]

    def line():
        with suppress(OSError):
            return connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None)

    command = ["firefox-esr", "--headless", "--profile", profile, "--remote-debugging-port", str(port)]
    with ExitStack() as stack:
        stack.callback(stack.enter_context(subprocess.Popen(command)).terminate)
        yield Firefox(stack.enter_context(until(line)))


def test_talk_stop_a_flag_the_voice_every_view_and_a_permission(jacky, browser):
    jacky.allow_memory()
    browser.open(jacky.link)
    browser.click("textarea")
    browser.type(f"Set the volume to 20.{ENTER}")
    browser.shows(".call", "done")
    browser.click("[data-key=flag]")
    browser.click("dialog [value=yes]")
    browser.shows(".exchange", "Recorded")
    browser.click("textarea")
    browser.type(f"Tell me a story.{ENTER}")
    browser.shows(".exchange:last-child", "Once")
    browser.type(ESCAPE)
    browser.shows(".exchange:last-child", "interrupted")

    frames = jacky.graph.listen(Mic, "audio/mic", qos.SENSOR)
    browser.click("[aria-label='Talk on this device']")
    until(lambda: any(max(frame.samples) > 100 for frame in frames[-5:]))
    browser.click("[aria-label='Talk on this device']")

    for view in VIEWS:
        browser.run(f"location.hash = {view!r}")
        browser.shows(f"a[aria-current][href='#{view}']", "")
        until(lambda: "Loading…" not in browser.run("document.querySelector('main').textContent"))
    browser.run("location.hash = 'settings/permissions'")
    browser.shows("main", "Allow volume")
    browser.run("[...document.querySelectorAll('label')].find((e) => e.textContent == 'Allow volume').click()")
    browser.shows(".setting .good", "Saved")
    assert not jacky.graph.ask("Set the volume to 20.").receipts and not browser.errors
