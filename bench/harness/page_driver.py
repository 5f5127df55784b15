"""Real nodes with a scripted model, and a browser's hands on their page."""

import json
import subprocess
import sys

import yaml
from jacky_msgs.srv import Curate, Remember
from playwright.sync_api import expect

from harness.live_graph import PATIENCE
from harness.stand_in_model import script_for

STORY = "Once there was a fox. " + "".join(f"It walked past tree {n}. " for n in range(60))  # a repeat would end it
SCRIPT = [
    *script_for(
        "I am a nurse. Bob lives in Hamburg.", "Bob's girlfriend is Alice.", "Bob moved to Kiel.", "I like chess."
    ),
    {"when": "email", "say": ["I've sent the email."]},
    {"when": "volume", "say": ['<tool_call>{"name": "set_volume", "arguments": {"percent": 20}}</tool_call>']},
    {"when": "calculator", "say": ['<tool_call>{"name": "open_app", "arguments": {"name": "calculator"}}</tool_call>']},
    {"when": "story", "say": [STORY], "seconds_per_token": 0.2},
    {"say": ["Good to know."]},
]
SCRIPTED = "<script>document.title='run'</script><img src=x onerror=document.title='run'>"
VIEWS = [
    "talk",
    *(f"memory/{section}" for section in ("facts", "wiki", "links", "search", "self", "files", "robots")),
    *("day", "learning", "sight", "failures"),
    *(f"settings/{section}" for section in ("all", "permissions", "models", "tools", "voices", "phone", "health")),
]


class Jacky:
    def __init__(self, graph):
        self.graph = graph
        (model := graph.folder / "model.yaml").write_text(yaml.safe_dump(SCRIPT))
        self.nodes = {
            "cortex": ("jacky_cortex.cortex_node", {"model": model}),
            "guard": ("jacky_cortex.guard_node", {}),
            "memory": ("jacky_memory.memory_node", {"embedder": "off"}),
            "desktop": ("jacky_sim.sim_desktop_node", {}),
            "recorder": ("jacky_sim.recorder_node", {}),
            "audio": ("jacky_voice.audio_node", {"microphone": "off", "loudspeaker": "off"}),
            "page": ("jacky_console.page_node", {"port": 0}),
        }
        self.start(*self.nodes)
        self.graph.set("page", set_up=True)
        self.link = self.command("page")["link"]

    def start(self, *names):
        for name in names:
            module, parameters = self.nodes[name]
            self.graph.start(name, module, **parameters)
        self.graph.ready(*names)

    def command(self, *words):
        command = [sys.executable, "-m", "jacky_console", *words, "--json", "--wait", str(PATIENCE)]
        return json.loads(subprocess.run(command, capture_output=True, text=True, check=True).stdout)

    def curate(self, verb, **arguments):
        return json.loads(self.graph.call(Curate, "memory/curate", verb=verb, arguments=json.dumps(arguments)).result)

    def remember(self, text):
        assert not self.graph.call(Remember, "memory/remember", text=text).error_code

    def allow_memory(self, on=True):
        self.graph.set("memory", allow_knowledge_memory=on, knowledge_enabled=True)


def go(tab, view):
    tab.evaluate("view => { location.hash = view }", view)
    expect(tab.locator(f'a[aria-current][href="#{view}"]')).to_be_visible()


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def agree(tab, name):
    press(tab.get_by_role("dialog"), name)


def send(tab, text):
    tab.get_by_label("Message", exact=True).fill(text)
    tab.keyboard.press("Enter")
    return tab.locator(".exchange").filter(has=tab.locator(".request", has_text=text)).last


def say(tab, text):
    exchange = send(tab, text)
    expect(exchange.locator(".after")).to_be_visible()
    return exchange


def assert_usable(tab, view):
    """It fits the screen, every control has a name, and Tab reaches them all."""
    survey = tab.evaluate("""() => {
        const visible = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
        window.controls = visible("a[href], button, input, select, textarea, summary");
        window.reached = new Set([document.activeElement]);
        addEventListener("focusin", (event) => reached.add(event.target));
        const outside = (box) => box.width > 1 && (box.left < -0.5 || box.right > innerWidth + 0.5);
        return {
            wide: visible("body *").filter((e) => outside(e.getBoundingClientRect())).map((e) => e.outerHTML),
            scrolling: visible("html, main, .transcript").filter((e) => e.scrollWidth > e.clientWidth).length,
            nameless: controls.filter((e) => !(e.ariaLabel || e.labels?.length || e.textContent.trim())).length,
        };
    }""")
    assert survey == {"wide": [], "scrolling": 0, "nameless": 0}, view
    for _ in range(tab.evaluate("controls.length") + 10):  # a date has several stops
        tab.keyboard.press("Tab")
    assert not tab.evaluate("controls.filter((e) => e.isConnected && !reached.has(e)).map((e) => e.outerHTML)"), view
