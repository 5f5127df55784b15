"""A real Chromium against real nodes, with a scripted model."""

import json
import re
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urljoin, urlsplit

import httpx2
import psutil
from jacky_msgs.msg import Event, Transcript, Turn
from jacky_msgs.srv import Forget, Remember, SetWindow
from playwright.sync_api import expect

from jacky_common.files import paths
from jacky_console.page import capabilities
from jacky_console.page.transfers import Transfers
from jacky_sim.recording import bags

from harness.live_graph import PATIENCE, until
from harness.page_driver import SCRIPTED, VIEWS, agree, assert_usable, go, press, say, send


def test_memory_is_off_until_it_is_switched_on_then_recalls_and_can_be_disabled_and_reset(jacky, visit):
    chat, memory = visit(), visit(jacky.link + "#memory")
    expect(memory.get_by_text("Long-term memory is off")).to_be_visible()
    say(chat, "Carl lives in Bonn.")
    assert jacky.curate("status")["turns"] == 0

    press(memory, "Turn on")
    expect(memory.get_by_text("Long-term memory is on")).to_be_visible()
    say(chat, "I am a nurse. Bob lives in Hamburg.")
    expect(memory.get_by_text("1 turn")).to_be_visible()
    press(memory, "Extract now")
    expect(memory.get_by_label("Facts about you")).to_have_value(re.compile("nurse"))

    jacky.graph.call(SetWindow, "cortex/set_window")  # no recent history
    asked = say(chat, "Where does Bob live?")
    asked.get_by_text("Details").click()
    expect(asked.get_by_text("Bob lives in Hamburg.")).to_be_visible()
    expect(asked.get_by_text("First token")).to_be_visible()
    press(asked, "Good reply")
    expect(asked.get_by_label("Good reply")).to_have_attribute("aria-pressed", "true")
    learning = visit(jacky.link + "#learning")
    expect(learning.locator(".head", has_text="Reaction")).to_contain_text("Rating1")

    press(memory, "Turn off")
    expect(memory.get_by_text("Long-term memory is off")).to_be_visible()
    assert not re.search("Hamburg|nurse", say(chat, "And where is Bob at home?").text_content())

    press(memory, "Forget all")
    agree(memory, "Cancel")
    assert jacky.curate("status")["facts"] == 2
    press(memory, "Forget all")
    agree(memory, "Forget everything")
    expect(memory.get_by_label("Facts about you")).to_have_value("")
    expect(chat.get_by_role("heading", name="Forgotten")).to_be_visible()
    assert "Bob" not in chat.content() and jacky.curate("status")["turns"] == 0
    chat.reload()
    expect(chat.get_by_text("Say hello")).to_be_visible()


def test_the_chat_streams_stops_and_shows_calls_spoken_turns_and_events(jacky, visit):
    tab = visit()
    activity = tab.locator(".activity")
    expect(say(tab, "Set the volume to 20.").locator(".call")).to_have_text("set_volume(percent=20)done")

    story = send(tab, "Tell me a story.")
    expect(story.locator(".said")).to_contain_text("Once there was a fox.")
    expect(activity).to_have_text("Speaking")
    press(tab, "Stop")
    expect(story).to_contain_text("interrupted")

    jacky.graph.publisher(Transcript, "transcript").publish(Transcript(id="u", text="Nice weather."))
    expect(tab.locator(".exchange", has_text="Nice weather.")).to_contain_text(re.compile("Good to know.*spoken"))
    jacky.graph.publisher(Event, "events").publish(Event(source="doorbell", text="Someone is at the door."))
    expect(tab.locator(".exchange").last).to_contain_text(re.compile("Someone is at the door.*doorbell"))

    for state in ("Muted", "Ready"):
        press(tab, "Mute the microphone")
        expect(activity).to_have_text(state)
    assert not tab.errors


def test_a_held_claim_is_shown_as_held_and_that_very_turn_is_flagged_and_replayed(jacky, visit):
    tab = visit()
    lie = say(tab, "Send an email to Bob.")
    expect(lie.locator(".held")).to_contain_text(re.compile("Held, not said: I've sent the email.*no call"))
    assert "sent" not in lie.locator(".said").text_content()

    say(tab, "Never mind.")
    press(lie, "This went wrong")
    tab.get_by_label("What went wrong?").fill("It has no mail.")
    tab.keyboard.press("Enter")
    expect(lie).to_contain_text("Recorded")
    [bag] = map(bags.read, paths.bags_dir(paths.OWNER).iterdir())
    assert (bag.failure.note, bag.turns[-1].request) == ("It has no mail.", "Send an email to Bob.")

    go(tab, "failures")
    press(tab, "Replay")
    expect(tab.locator(".score")).to_contain_text("The same again", timeout=4000 * PATIENCE)
    expect(tab.locator(".sides > :last-child .held")).to_contain_text("I've sent the email.")
    jacky.graph.call(Forget, "memory/forget", all=True)
    expect(tab.get_by_text("No failures recorded")).to_be_visible()


def test_an_edit_that_crosses_an_update_loses_neither_and_a_draft_obeys_forgetting(jacky, visit):
    jacky.allow_memory()
    jacky.remember("I am a nurse. I like sailing.")
    tab = visit(jacky.link + "#memory")
    facts = tab.get_by_label("Facts about you")
    expect(facts).to_have_value(re.compile("sailing"))
    facts.fill(facts.input_value() + "\nI like jazz.")
    jacky.remember("I live in Bremen.")
    expect(tab.get_by_text("Saving keeps both")).to_be_visible()
    jacky.graph.call(Forget, "memory/forget", about="sailing")
    expect(facts).not_to_have_value(re.compile("sailing"))
    go(tab, "memory/search")
    go(tab, "memory/facts")
    press(tab, "Save")
    expect(tab.get_by_text("Saved: 1 added, 0 forgotten.")).to_be_visible()
    assert sorted(re.findall("nurse|jazz|Bremen|sailing", jacky.curate("show")["text"])) == ["Bremen", "jazz", "nurse"]
    facts.fill(re.sub(".*nurse.*", "I like chess.", facts.input_value()))
    press(tab, "Save")
    expect(tab.get_by_role("dialog").get_by_role("listitem")).to_have_text([re.compile("nurse")])
    assert "nurse" in jacky.curate("show")["text"]
    agree(tab, "Save and forget")
    expect(tab.get_by_text("Saved: 1 added, 1 forgotten.")).to_be_visible()

    go(tab, "memory/self")
    tab.get_by_label("Self-description").fill("I am brief.")
    jacky.curate("edit_self", text="I am curious.")
    press(tab, "Save")
    expect(tab.get_by_label("Self-description")).to_have_value("I am brief.\nI am curious.")
    press(tab, "Restore revision 1")
    expect(tab.get_by_label("Self-description")).to_have_value("I am curious.")


def test_the_wiki_search_files_and_tokens(jacky, visit):
    jacky.allow_memory()
    for text in ("Bob lives in Hamburg.", "Bob's girlfriend is Alice.", "Bob moved to Kiel."):
        jacky.remember(text)
        until(lambda: not jacky.curate("status")["unextracted"])
    tab = visit(jacky.link + "#memory/links")
    tab.get_by_role("link", name="Bob, linked to Alice").click()
    expect(tab.locator("q", has_text="Bob moved to Kiel.")).to_be_visible()
    press(tab, "Restore revision 1")
    expect(tab.locator("q", has_text="Bob lives in Hamburg.")).to_be_visible()

    go(tab, "memory/files")
    with Transfers().folder() as stray:
        pass
    paths.write_private(stray / "late.json", "Bob")  # as memory does with an export that the page gave up on
    with tab.expect_download() as download:
        press(tab, "Everything (.json)")
    exported = download.value.path().read_bytes()
    jacky.graph.call(Forget, "memory/forget", all=True)
    assert not stray.exists()
    for name, content, told in (
        ("notes.jsonl", b"no turn", "notes.jsonl, line 1"),
        ("Sicherung ä.JSON", b"\xef\xbb\xbf" + exported, "Imported"),
    ):
        tab.get_by_label("File to import").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})
        press(tab, "Import")
        expect(tab.locator("#toast")).to_contain_text(told)

    go(tab, "memory/search")
    tab.get_by_label("Search memory").fill("Where does Bob live?")
    press(tab, "Search")
    press(tab.locator("li", has_text="Hamburg").first, "Forget this fact")
    agree(tab, "Forget")
    expect(tab.locator("main")).not_to_contain_text("Hamburg")

    go(tab, "memory/robots")
    tab.get_by_label("Name").fill("rover")
    press(tab, "Make a token")
    token = tab.locator(".token").text_content()
    assert not jacky.graph.call(Remember, "memory/remember", token=token, text="The charger is here.").error_code
    press(tab, "Revoke rover")
    agree(tab, "Revoke")
    expect(tab.get_by_text("No robot has a token.")).to_be_visible()


def test_a_guest_chats_and_remembers_apart_and_has_nothing_else(jacky, visit):
    jacky.allow_memory()
    link = jacky.command("page", "add", "anna")["link"]
    owner, guest = visit(), visit(link)
    say(owner, "I like sailing.")
    say(guest, "I like chess.")
    expect(say(guest, "Set the volume to 20.").locator(".call")).to_have_count(0)
    owner.reload()
    expect(owner.locator(".exchange")).to_have_count(1)
    assert "sailing" not in guest.content() and "chess" not in owner.content()
    assert guest.locator("#views a").all_inner_texts() == ["Talk", "Memory"]
    go(guest, "memory")
    press(guest, "Extract now")
    expect(guest.get_by_label("Facts about you")).to_have_value(re.compile("^[^\n]*chess.$"))
    assert guest.evaluate("[document.cookie, localStorage.length, sessionStorage.length]") == ["", 0, 0]

    with httpx2.Client(base_url=link + "api/", trust_env=False, timeout=PATIENCE) as api:
        closed = ["GET settings", "PUT settings/audio/muted", "GET bags", "POST bags/x/replay", "DELETE bags/x"]
        closed += [f"POST {route}" for route in ("flag", "tokens", "import?name=a.txt", "day", "tools", "voices")]
        closed += [f"GET {route}" for route in ("day", "tools", "voices", "models", "devices", "phone", "flag")]
        closed += [f"POST {route}" for route in ("tools/add", "models/fetch", "bags/x/meant", "curate/unlearn")]
        closed += [f"POST curate/{verb}" for verb in ("import", "export", "tokens", "grant", "revoke", "learn")]
        assert {api.request(*route.split(), json={}).status_code for route in closed} == {403}
        assert api.post("recall", json={"query": "sailing", "workspace": "home"}).status_code == 400
        assert api.post("curate/list", json={"workspace": "home"}).status_code == 400
        assert "A guest can add" in api.post("curate/edit", json={"text": "I like tea.\n" * 400}).text
        assert [api.post("ask", json={"text": "Tell me a story."}).status_code for _ in "ab"] == [202, 429]
        api.post("stop")
        assert "chess" in (export := api.get("export/json").text) and "sailing" not in export
    watch = (
        "new Promise(end => Object.assign(new WebSocket('api/sight'), {onopen: () => end(1), onclose: () => end(0)}))"
    )
    for route in (watch, watch.replace("sight", "voice")):
        assert (owner.evaluate(route), guest.evaluate(route)) == (1, 0)

    turns = jacky.graph.listen(Turn, "turns")
    until(lambda: httpx2.post(f"{link}api/ask", json={"text": "Tell me a story."}, trust_env=False).is_success)
    capabilities.revoke_guest("anna")
    assert until(lambda: turns)[-1].interrupted
    expect(guest.get_by_text("This link no longer works")).to_be_visible()
    assert "chess" not in guest.content()
    logs = "".join(map(jacky.graph.log, jacky.graph.processes))
    assert not any(secret in logs for secret in (link.split("/")[3], jacky.link.split("/")[3], "chess", "sailing"))


def test_bad_requests_get_one_line_and_the_page_is_on_loopback_alone(jacky):
    with httpx2.Client(base_url=jacky.link, trust_env=False, timeout=PATIENCE) as page:
        for route, body, status in (
            ("POST api/ask", '{"text": " "}', 400),
            ("POST api/ask", '{"text": "a\\ud800"}', 400),
            ("POST api/ask", json.dumps({"text": "a" * 8001}), 400),
            ("POST api/ask", "[" * 100_000, 400),
            ("POST api/recall", '{"query": "a\\u0000"}', 400),
            ("POST api/recall", '{"query": "a\\ud800"}', 400),
            ("POST api/rate", '{"turn_id": "none", "rating": 1}', 404),
            ("POST api/curate/export", '{"path": "out.json"}', 403),
            ("POST api/import?name=a.exe", "", 400),
            ("PUT api/settings/cortex/memory_max_turns", '{"value": 1e99}', 400),
            ("PUT api/settings/cortex/none", '{"value": 1}', 404),
            ("PUT api/settings/no%20node/none", '{"value": 1}', 503),
            ("DELETE api/bags/%2E%2E", "", 404),
            *((f"GET {path}", "", 404) for path in ("docs", "openapi.json", "static/%2E%2E/gate.py")),
        ):
            answer = page.request(*route.split(), content=body, headers={"content-type": "application/json"})
            assert (answer.status_code, list(answer.json())) == (status, ["error"]), route
        assert page.get("/", headers={"origin": "http://other.example"}).status_code == 403
    bound = psutil.Process(jacky.graph.processes["page"].pid).net_connections("tcp")
    assert {found.laddr.ip for found in bound} == {"127.0.0.1"}
    assert "failed with" not in jacky.graph.log("page")


def test_a_setting_shows_its_range_and_is_in_force_and_kept(jacky, visit, home):
    tab = visit(jacky.link + "#settings")
    turns = tab.get_by_label("Memory max turns", exact=True)
    line = tab.locator(".setting", has=turns)
    expect(line).to_contain_text("from 1 to 50 · default 5")
    for value, told in (("99", "must be a whole number from 1 to 50"), ("7", "Saved")):
        turns.fill(value)
        turns.press("Enter")
        expect(line).to_contain_text(told)
    assert "memory_max_turns: 7" in (home / "settings" / "cortex.yaml").read_text()
    jacky.graph.set("cortex", memory_max_turns=9)
    expect(turns).to_have_value("9")
    press(line, "Reset Memory max turns")
    expect(turns).to_have_value("5")

    go(tab, "settings/permissions")
    for calls in (0, 1):
        tab.get_by_role("switch", name="Allow volume").press("Space")
        until(lambda calls=calls: f"allow_volume: {json.dumps(bool(calls))}" in _saved(home, "desktop"))
        assert len(jacky.graph.ask("Set the volume to 20.").receipts) == calls


def _saved(home, node):
    file = home / "settings" / f"{node}.yaml"
    return file.read_text() if file.exists() else ""


def test_every_view_fits_a_phone_works_by_keyboard_logs_no_error_and_keeps_a_script_as_text(jacky, visit, request):
    for name, module in {"tools": "jacky_tools.tools_node", "listener": "jacky_voice.listener_node"}.items():
        jacky.graph.start(name, module)
        request.addfinalizer(partial(jacky.graph.stop, name))
    jacky.graph.ready()
    jacky.allow_memory()
    jacky.remember(f"Bob's girlfriend is Alice. My sister is {'Ann' * 30}.")
    tab = visit()
    tab.set_viewport_size({"width": 375, "height": 667})
    exchange = say(tab, f"Send an email about {SCRIPTED}")
    for control in (exchange.get_by_text("Details"), exchange.get_by_text("This went wrong")):
        control.press("Enter")
    tab.keyboard.type(SCRIPTED + "\n")
    expect(exchange).to_contain_text("Recorded")
    go(tab, "memory/facts")
    tab.get_by_label("Facts about you").press("Control+End")
    tab.keyboard.insert_text(f"\nMy motto is {SCRIPTED}")
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator("#toast")).to_contain_text("Saved")
    jacky.curate("edit_self", text=SCRIPTED)

    for view in VIEWS:
        for place in dict.fromkeys([view.partition("/")[0], view]):
            tab.locator(f'nav a[href="#{place}"]').press("Enter")
            expect(tab.locator(f'nav a[aria-current][href="#{place}"]')).to_be_visible()
        if view == "memory/search":
            tab.get_by_label("Search memory").fill("motto")
            tab.keyboard.press("Enter")
        expect(tab.locator("main")).not_to_contain_text(re.compile("Loading…|Waiting for a picture"))
        if view in ("talk", "memory/wiki", "memory/search", "memory/self", "failures"):
            expect(tab.locator("main")).to_contain_text(SCRIPTED)
        assert_usable(tab, view)
        assert tab.locator("main script, main img").count() == 0 and tab.title() != "run"
    assert not tab.errors


def test_sight_takes_images_only_while_someone_watches_and_the_camera_is_allowed(jacky, visit):
    graph = jacky.graph
    graph.start("kinect", "jacky_perception.kinect_node", kinect="synthetic")
    graph.start("bodies", "jacky_perception.bodies_node", greet=False)

    def watching():
        readers = graph.node.get_subscriptions_info_by_topic("/jacky/kinect2/qhd/image_color")
        return any(reader.node_name != "bodies" for reader in readers)

    with ExitStack() as stack:
        for name in ("kinect", "bodies"):
            stack.callback(graph.stop, name)
        graph.ready()
        tab = visit()
        tab.set_viewport_size({"width": 375, "height": 667})
        assert not watching()
        go(tab, "sight")
        expect(tab.get_by_text("1 person in view")).to_be_visible()
        for picture in tab.locator(".screen").all():
            expect(picture.locator("img")).to_have_js_property("naturalWidth", 640)
            expect(picture.locator(".tracked")).to_have_attribute("d", re.compile("^M"))
        until(watching)  # discovery is pair by pair, so the probe may learn of it after the camera
        assert_usable(tab, "sight")

        graph.set("bodies", allow_camera=False)
        expect(tab.get_by_text("The camera is not allowed")).to_be_visible()
        until(lambda: not watching())
        graph.set("bodies", allow_camera=True)
        until(watching)
        go(tab, "talk")
        until(lambda: not watching())
    assert not tab.errors


def test_it_works_through_a_tunnel_that_ends_on_another_port(jacky, visit):
    def pass_on(source, sink):
        with suppress(OSError):
            while piece := source.recv(1 << 16):
                sink.sendall(piece)
            sink.shutdown(socket.SHUT_RDWR)

    def serve():
        with suppress(OSError):
            while near := stack.enter_context(entrance.accept()[0]):
                far = stack.enter_context(socket.create_connection(("127.0.0.1", link.port)))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=pass_on, args=ends, daemon=True).start()

    link = urlsplit(jacky.link)
    with ExitStack() as stack, socket.create_server(("127.0.0.1", 0)) as entrance:
        threading.Thread(target=serve, daemon=True).start()
        tab = visit(f"http://localhost:{entrance.getsockname()[1]}{link.path}")
        expect(say(tab, "Hello from the phone.").locator(".said")).to_contain_text("Good to know.")


def test_the_page_says_what_is_down_and_reconnects_and_off_stays_off(jacky, visit):
    jacky.allow_memory()
    tab = visit(jacky.link + "#memory")
    banner = tab.locator("#banner")
    press(tab, "Turn off")
    expect(tab.get_by_text("Long-term memory is off")).to_be_visible()
    jacky.graph.stop("memory")
    expect(banner).to_contain_text(re.compile("memory.* down"))

    go(tab, "talk")
    story = send(tab, "Tell me a story.")
    expect(story.locator(".said")).to_contain_text("Once")
    jacky.graph.stop("cortex", kill=True)
    expect(story).to_contain_text("The cortex stopped before it had answered.")
    jacky.graph.stop("page")
    expect(banner).to_contain_text("Reconnecting")

    jacky.start("memory", "cortex", "page")
    expect(banner).to_be_empty()
    expect(say(tab, "Are you back?").locator(".said")).to_contain_text("Good to know.")
    go(tab, "memory")
    expect(tab.get_by_text("Long-term memory is off")).to_be_visible()
    assert not jacky.curate("status")["enabled"]


def test_a_pipe_or_a_file_gets_the_key_only_from_jacky_page_and_json(jacky):
    key = jacky.link.split("/")[3]
    for words, shows in (("chat", False), ("status", False), ("status --json", True), ("page", True)):
        command = [sys.executable, "-m", "jacky_console", *words.split(), "--wait", str(PATIENCE)]
        done = subprocess.run(command, input="", capture_output=True, text=True, check=False)
        assert (key in done.stdout, key in done.stderr) == (shows, False), words
        # The chat does not wait for a page, which the graph may lack.
        assert words != "status" or "`jacky page` prints the link" in done.stdout + done.stderr


@contextmanager
def another_program(port):
    """It notes what it is sent, and passes requests on to `forwards_to` once that is set."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            target = server.forwards_to
            answer = httpx2.get(urljoin(target, self.path), trust_env=False).content if target else b'{"owner": true}'
            server.seen.append((f"{self.requestline} {self.headers}", answer))
            with suppress(OSError):
                self.wfile.write(b"HTTP/1.0 200 OK\r\n\r\n" + answer)

        do_POST = do_GET

    with ThreadingHTTPServer(("127.0.0.1", port), Handler) as server:
        server.seen, server.forwards_to = [], ""
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def test_an_open_tab_gives_nothing_to_another_program_on_its_port(jacky, visit):
    key, port = jacky.link.split("/")[3], urlsplit(jacky.link).port
    tab, reloaded = visit(), visit()
    for each in (tab, reloaded):
        expect(each.locator("#whose")).to_have_text("Runs on your machine.")
    with tab.expect_request("**/api/ask") as asked:
        say(tab, "Hello.")
    assert key not in asked.value.url
    ticket = asked.value.url.split("/")[3]
    go(tab, "sight")
    jacky.graph.stop("page")
    for each in (tab, reloaded):
        expect(each.locator("#banner")).to_contain_text("Reconnecting")

    with another_program(port) as other:
        reloaded.reload()
        tab.go_back()
        tab.locator("textarea").fill("My PIN is 4711.")
        tab.locator("textarea").press("Enter")
        expect(tab.locator("#toast")).to_contain_text("cannot be reached")
        jacky.start("page")
        other.forwards_to = moved = jacky.command("page")["link"]
        until(lambda: sum(b'"proof"' in answer for _, answer in other.seen) >= 2)
        expect(tab.locator("#banner")).to_contain_text("Reconnecting")
        assert httpx2.get(urljoin(moved, f"/{ticket}/api/link"), trust_env=False).status_code == 403
    assert {re.split(r"[ ?]", sent)[1] for sent, _ in other.seen} <= {"/api/proof", "/", "/favicon.ico"}
    assert not any(key in sent for sent, _ in other.seen)

    jacky.graph.stop("page")
    jacky.graph.start("page", "jacky_console.page_node", port=port)
    expect(tab.locator("#banner")).to_be_empty()
    assert tab.url.startswith(jacky.link)
