"""Speaking through a browser: the real listener, guard and speaker, and a microphone that plays a recording."""

import re
import shutil
from contextlib import contextmanager

import numpy as np
import pytest
import soundfile
from jacky_msgs.msg import Turn
from playwright.sync_api import expect

from jacky_common.settings import Settings
from jacky_voice import choices, settings

from harness.page_driver import agree, go, press
from harness.room import spoken

RATE = 48_000
LOUDNESS = """
const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (data, ...rest) {
  if (data instanceof ArrayBuffer && new Int16Array(data).some((sample) => sample > 1000))
    window.loud = (window.loud ?? 0) + 1;
  return post.call(this, data, ...rest);
};
"""


@pytest.fixture(scope="module")
def speaking(running):
    running.graph.start("listener", "jacky_voice.listener_node", threads=1)
    running.graph.start("speaker", "jacky_voice.speaker_node", threads=1)
    running.graph.set("audio", echo="headphones")
    running.graph.ready()
    chosen = Settings("test", settings.SPEAKER, {"voice": "piper", "threads": 1})
    voice = choices.loaded(choices.voice(chosen), chosen)
    voice._scales[[0, 2]] = 0  # no randomness
    return voice


@contextmanager
def tab_that_hears(playwright, link, file, *parts):
    """Each part is a sound, or seconds of silence."""
    soundfile.write(file, np.concatenate([np.zeros(p * RATE) if isinstance(p, int) else p for p in parts]), RATE)
    fake = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    fake.append(f"--use-file-for-fake-audio-capture={file}%noloop")
    with playwright.chromium.launch(executable_path=shutil.which("chromium"), args=fake) as browser:
        (tab := browser.new_page()).add_init_script(LOUDNESS)
        tab.goto(link)
        yield tab


def test_a_tab_speaks_hears_and_interrupts_and_the_history_has_only_what_was_played(
    jacky, speaking, playwright, tmp_path
):
    turns = jacky.graph.listen(Turn, "turns")
    wish, objection = (
        spoken(speaking, text, RATE)
        for text in ("Please tell me a long story.", "Please tell me about the garden instead.")
    )
    with tab_that_hears(playwright, jacky.link, tmp_path / "said.wav", 2, wish, 12, objection, 30) as tab:
        press(tab, "Talk on this device")
        expect(tab.locator(".exchange", has_text="garden")).to_contain_text(re.compile("Good to know.*spoken"))
        story = next(turn for turn in turns if "story" in turn.request)
        assert story.interrupted and story.said.startswith("Once there was") and "tree 30" not in story.said
        assert tab.evaluate("window.loud") > 20
        expect(tab.locator(".exchange", has_text="story").locator(".said")).to_have_text(f"Jacky: {story.said}")

        with tab_that_hears(playwright, jacky.link, tmp_path / "other.wav", 30) as other:
            press(other, "Talk on this device")
            expect(tab.locator("#toast")).to_contain_text("Another device has taken over")
        expect(tab.get_by_label("Talk on this device")).to_have_attribute("aria-pressed", "false")


def test_a_voice_is_enrolled_through_the_tab_and_erased(jacky, speaking, playwright, tmp_path):
    talk = spoken(
        speaking, "I walked along the river this morning, and then I baked some bread for the neighbours. " * 4, RATE
    )
    with tab_that_hears(playwright, jacky.link, tmp_path / "said.wav", 3, talk, 30) as tab:
        press(tab, "Talk on this device")
        go(tab, "settings")
        go(tab, "settings/voices")
        tab.get_by_label("Name").fill("Ada")
        for switch in tab.get_by_role("switch").all():
            switch.click()
        press(tab, "Start listening")
        expect(tab.locator(".rows li")).to_contain_text("Adaowner")
        press(tab, "Erase Ada")
        agree(tab, "Erase")
        expect(tab.get_by_text("The owner has no profile")).to_be_visible()
