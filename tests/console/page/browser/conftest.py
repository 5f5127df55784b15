"""The tests of a file share one graph."""

import shutil
from urllib.parse import urljoin

import pytest
from jacky_msgs.srv import Forget
from playwright.sync_api import expect, sync_playwright

from jacky_common.files import paths

from harness.live_graph import PATIENCE, Graph, free_domain
from harness.page_driver import Jacky


@pytest.fixture(scope="module")
def playwright():
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def browser(needs, playwright):
    needs("chromium")
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(scope="module")
def running(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    with pytest.MonkeyPatch.context() as patch, free_domain() as domain:
        patch.setenv("JACKY_HOME", str(folder / "home"))
        patch.setenv("ROS_DOMAIN_ID", str(domain))
        with Graph(folder) as graph:
            yield Jacky(graph)


@pytest.fixture
def home(running):
    return paths.home()


@pytest.fixture
def jacky(running):
    yield running
    running.graph.call(Forget, "memory/forget", all=True)
    running.allow_memory(False)


@pytest.fixture
def visit(browser, jacky):
    """Opens a link in a new tab of one browser. The test fails if a tab throws, or asks another site for anything."""
    faults = []
    with browser.new_context() as context:
        context.set_default_timeout(PATIENCE * 1000)

        def open_tab(link=jacky.link):
            tab, site = context.new_page(), urljoin(link, "/")
            tab.errors = []
            tab.on("console", lambda line: line.type in ("error", "warning") and tab.errors.append(line.text))
            tab.on("pageerror", faults.append)
            tab.on("request", lambda r: r.url.startswith((site, "data:", "blob:")) or faults.append(r.url))
            tab.goto(link)
            return tab

        yield open_tab
    assert not faults
