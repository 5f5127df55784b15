"""What the page shows when something goes wrong."""

import json
import re
import time
from contextlib import ExitStack

import pytest
from jacky_msgs.msg import Turn
from jacky_msgs.srv import CallTool
from playwright.sync_api import expect

from jacky_common.files import paths

from harness.live_graph import PATIENCE, until
from harness.page_driver import agree, go, press, say, send


def ring(jacky, label):
    jacky.graph.call(
        CallTool, "desktop/call_tool", tool="set_timer", arguments=json.dumps({"seconds": 1, "label": label})
    )


def test_a_ring_is_noticed_on_any_view_and_outlasts_a_restart_of_the_page_and_so_does_the_chat(jacky, visit):
    tab = visit()
    say(tab, "Hello there.")
    go(tab, "settings")
    ring(jacky, "tea")
    expect(tab.locator("#rings")).to_contain_text("tea")
    press(tab, "Dismiss")

    go(tab, "talk")
    expect(send(tab, "Tell me a story.").locator(".said")).to_contain_text("Once")
    turns = jacky.graph.listen(Turn, "turns")
    jacky.graph.stop("page", kill=True)
    jacky.graph.ask("Stop.")
    ring(jacky, "eggs")
    until(lambda: any("eggs" in turn.said for turn in turns))
    jacky.start("page")
    expect(tab.locator("#rings p")).to_have_text([re.compile("eggs")])
    expect(tab.locator(".restart")).to_contain_text(re.compile("restarted.*“Tell me a story.” was cut off"))
    say(tab, "Are you back?")
    expect(tab.locator(".exchange").first).to_contain_text("Hello there.")
    expect(tab.locator(".restart")).to_have_count(1)


def test_a_killed_node_is_named_at_once_and_then_cleared(jacky, visit):
    tab = visit(jacky.link + "#settings/health")
    row = tab.locator("li", has_text="recorder")
    expect(row).to_contain_text("ready")
    jacky.graph.stop("recorder", kill=True)
    expect(tab.locator("#banner")).to_contain_text("recorder")
    jacky.start("recorder")
    expect(tab.locator("#banner")).to_be_empty()
    expect(row).to_contain_text(re.compile("restarted once.*ready"))


def test_escape_stops_a_reply_after_a_click_on_send(jacky, visit):
    tab = visit()
    tab.get_by_label("Message", exact=True).fill("Tell me a story.")
    press(tab, "Send")
    tab.keyboard.press("Escape")
    expect(tab.locator(".exchange").last).to_contain_text("interrupted")


def test_quick_changes_end_in_force_and_a_restart_takes_neither_the_card_nor_the_focus(jacky, visit):
    tab = visit(jacky.link + "#settings")
    turns, tokens = (tab.get_by_label(label, exact=True) for label in ("Memory max turns", "Context tokens"))
    for _ in range(10):
        turns.press("ArrowUp")
    until(lambda: "memory_max_turns: 15" in (paths.home() / "settings" / "cortex.yaml").read_text())
    expect(turns).to_have_value("15")

    tab.evaluate(
        "new MutationObserver(() => window.lost ||= !document.querySelector('main :focus'))"
        ".observe(document.body, {childList: true, subtree: true})"
    )
    for value in ("2048", "3072"):
        tokens.fill(value)
        tokens.press("Enter")
        time.sleep(0.7)
    until(lambda: "context_tokens: 3072" in (paths.home() / "settings" / "cortex.yaml").read_text())
    jacky.graph.ready()
    expect(tokens).to_have_value("3072")
    expect(tokens).to_be_focused()
    assert not tab.evaluate("window.lost")

    profile = tab.get_by_label("Profile", exact=True)
    for value in ("gpu", "cpu", "gpu"):
        profile.select_option(value)
    expect(tab.locator(".setting", has=profile).locator(".error")).to_be_visible()
    expect(profile).to_have_value("cpu")


def test_a_failed_node_shows_its_cause_where_the_user_is_and_names_no_command(jacky, visit, tmp_path):
    with ExitStack() as stack:
        jacky.graph.start("kinect", "jacky_perception.kinect_node", kinect=tmp_path / "gone.csv")
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("JACKY_MODELS", str(tmp_path))
            jacky.graph.start("listener", "jacky_voice.listener_node")
        for name in ("kinect", "listener"):
            stack.callback(jacky.graph.stop, name)
        tab = visit(jacky.link + "#sight")
        expect(tab.locator("main")).to_contain_text("gone.csv")
        expect(tab.locator("#banner")).to_contain_text(re.compile("listener is not working. The model .* is missing"))
        assert "jacky models" not in tab.locator("body").inner_text()
        tab.locator("#banner").get_by_role("link", name="See the models").first.click()
        expect(tab.get_by_text("Language models")).to_be_visible()
    jacky.graph.stop("page")  # which would wait for those two for good
    jacky.start("page")


def test_a_failure_is_one_bag_with_a_true_label_and_leads_to_a_lesson(jacky, visit):
    jacky.allow_memory()
    tab = visit()
    old = say(tab, "Good morning.")
    for number in range(12):
        jacky.graph.ask(f"Remark number {number}.")
    wish = say(tab, "Fetch the bean counter.")
    press(old, "This went wrong")
    expect(tab.locator("#toast")).to_contain_text("too old")
    expect(tab.get_by_role("dialog")).to_have_count(0)
    press(wish, "This went wrong")
    agree(tab, "Record it")
    expect(wish).to_contain_text("Recorded")
    jacky.command("flag")
    assert len(list(paths.bags_dir(paths.OWNER).iterdir())) == 1

    go(tab, "failures")
    expect(tab.locator(".before")).to_contain_text("Remark number 11.")
    tab.get_by_label("What should Jacky have done?").fill("Open the calculator.")
    press(tab, "Teach and replay")
    expect(tab.locator(".score")).to_contain_text("Fixed", timeout=4000 * PATIENCE)
    expect(tab.locator(".sides > div")).to_have_text([re.compile("Then.*Good to know"), re.compile("Now.*opened")])
    jacky.graph.stop("page")
    jacky.start("page")
    tab = visit(jacky.link + "#failures")
    expect(tab.locator(".score")).to_contain_text("Fixed")

    go(tab, "talk")
    again = say(tab, "Fetch the bean counter!")
    again.get_by_text("Details").click()
    expect(again).to_contain_text("as a wish to open app. It has learned these words from you.")
    press(again, "This went wrong")
    agree(tab, "Record it")
    again.get_by_role("link", name="Recorded").click()
    press(tab.locator(".bag").first, "Delete this failure")
    agree(tab, "Delete")
    go(tab, "talk")
    expect(again).to_contain_text("This went wrong")
    go(tab, "learning")
    expect(tab.locator(".head").first).to_contain_text("Not used yet: it")
    press(tab, "Unlearn Fetch the bean counter.")
    expect(tab.get_by_text("teach it outright")).to_be_visible()


def test_searches_find_permissions_categories_and_addresses_and_help_is_in_plain_words(jacky, visit):
    jacky.allow_memory()
    jacky.curate("edit", text="[work] I am a nurse.\nWrite to me at ada@example.org.")
    jacky.curate("edit", text="[work] I am a head nurse.\nWrite to me at ada@example.org.")
    tab = visit(jacky.link + "#settings")
    expect(tab.get_by_text("from 0 to 2,147,483,647")).to_be_visible()
    assert not re.search("`|jacky [a-z]+", tab.locator("main").inner_text())
    tab.get_by_label("Find a setting").fill("clipboard")
    expect(tab.get_by_role("switch", name="Allow clipboard")).to_be_visible()
    go(tab, "memory/search")
    for query, found in (("email", "ada@example.org"), ("work", "head nurse")):
        tab.get_by_label("Search memory").fill(query)
        press(tab, "Search")
        expect(tab.locator(".rows li").first).to_contain_text(found)
    go(tab, "memory/wiki")
    newest = tab.locator(".changes").first
    expect(newest.locator("ins, del")).to_have_text(["I am a head nurse.", "I am a nurse."])
