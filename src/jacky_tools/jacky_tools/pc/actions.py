"""What each PC tool does. A receipt is a success only if the change was read back."""

import contextlib
import re
from typing import Any
from urllib.parse import urlsplit

from jacky_common.tools import FOUND_NOTHING, Call, Outcome, Receipt
from jacky_tools.agenda.actions import AgendaActions
from jacky_tools.notes.actions import NoteActions
from jacky_tools.pc import status
from jacky_tools.pc.computer import NotDone, Pc
from jacky_tools.pc.desktop import DesktopError
from jacky_tools.pc.replaced import Replacement
from jacky_tools.reckoning.actions import Reckoning
from jacky_tools.timers.actions import TimerActions

APP_SECONDS = 8.0
"""How long an app may take to come or go. With the call itself, this stays inside the cortex's deadline."""


def perform(pc: Pc, call: Call) -> Receipt:
    """Run a call whose tool is on offer and whose arguments fit its schema."""
    actions = _Actions(pc, call)
    phrases = actions.phrases
    try:
        receipt: Receipt = getattr(actions, call.tool)(**call.arguments)
    except NotDone as error:
        cause, why = error.phrase, phrases.say(error.phrase, **error.values)
    except TimeoutError:
        cause, why = "no_answer", phrases.say("no_answer")
    except OSError as error:
        cause, why = "refused", (error.strerror or str(error)).lower()
    except (DesktopError, UnicodeError) as error:
        cause, why = "refused", str(error).rstrip(".")
    else:
        return receipt
    outcome = Outcome.UNKNOWN if cause in ("no_answer", "no_sign") else Outcome.FAILED
    summary = phrases.attempt(outcome, call.tool, **call.arguments, why=why)
    unanswered = {FOUND_NOTHING: True} if cause in ("no_units", "no_date") else {}
    return call.receipt(outcome, summary, cause=cause, error=why, **unanswered)


def web_address(text: str) -> str:
    """The http(s) address that `text` stands for; "example.org" has its scheme added."""
    url = text.strip()
    if bare := re.match(r"(?:(localhost|\d+(?:\.\d+){3})|[\w-]+(\.[\w-]+)+)(:\d+)?([/?#]|$)", url):
        url = f"{'http' if bare[1] else 'https'}://{url}"  # a local server or a router has no certificate
    try:
        parts = urlsplit(url)
    except ValueError:
        raise NotDone("no_url") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or " " in parts.netloc or not url.isprintable():
        raise NotDone("no_url")
    return url.replace(" ", "%20")


class _Actions(TimerActions, NoteActions, AgendaActions, Reckoning):
    """With those of the desktop itself."""

    def open_app(self, name: str) -> Receipt:
        app = self.meant.app(name)
        was_open = app in self.desktop.running()
        # An app that crashes as it starts is there for a moment.
        self._change(
            lambda: self.desktop.launch(app), lambda: app in self.desktop.running(), within=APP_SECONDS, lasting=0.5
        )
        if was_open:
            return self._done("already_open", app=app.name, running=True)
        return self._done("opened", app=app.name, running=True).undone_by("close_app", name=app.name)

    def close_app(self, name: str) -> Receipt:
        app = self.meant.running_app(name)
        if not self.call.confirmed:
            return self._question("forced_question" if self.desktop.closes_by_force(app) else "question", name=app.name)
        self._change(lambda: self.desktop.close(app), lambda: app not in self.desktop.running(), within=APP_SECONDS)
        return self._done("closed", app=app.name, running=False).undone_by("open_app", name=app.name)

    def list_windows(self) -> Receipt:
        titles: list[str] = []
        self.pc.operate(self.call, lambda: titles.extend(title[:80] for title in self.desktop.windows()))
        summary = (
            self.phrases.say("windows", items=self.phrases.listing(titles))
            if titles
            else self.phrases.say("no_windows")
        )
        return self.call.receipt(Outcome.SUCCEEDED, summary, windows=titles)

    def set_volume(self, percent: float) -> Receipt:
        wanted, previous = int(percent), self.desktop.volume()  # JSON Schema counts 20.0 as an integer
        self._change(lambda: self.desktop.set_volume(wanted), lambda: self.desktop.volume() == wanted)
        receipt = self._done("volume_set", volume=wanted, previous=previous)
        return receipt.undone_by("set_volume", percent=min(previous, 100))  # a sound server can amplify

    def set_muted(self, muted: bool) -> Receipt:
        previous = self.desktop.muted()
        self._change(lambda: self.desktop.set_muted(muted), lambda: self.desktop.muted() == muted)
        return self._done("muted" if muted else "unmuted", muted=muted).undone_by("set_muted", muted=previous)

    def media(self, action: str) -> Receipt:
        if (before := self.desktop.player()) is None:
            raise NotDone("no_player")

        def is_there() -> bool:
            if (now := self.desktop.player()) is None:
                return False
            if action in ("play", "pause"):
                return now.playing == (action == "play")
            # Most players take "previous" to mean the start of this track.
            return now.track != before.track or (action == "previous" and now.position < before.position - 1)

        self._change(lambda: self.desktop.control(action), is_there)
        after = self.desktop.player() or before
        if action == "previous" and after.track == before.track:
            return self._done("restarted", playing=after.playing, title=after.title)
        back = {"next": "previous", "previous": "next"}.get(action, "play" if before.playing else "pause")
        return self._done(action, playing=after.playing, title=after.title).undone_by("media", action=back)

    def open_url(self, url: str) -> Receipt:
        address = web_address(url)
        self._change(lambda: self.desktop.open_url(address), lambda: self.desktop.shows(address), within=APP_SECONDS)
        summary = self.phrases.say("opened", app=(urlsplit(address).hostname or "").removeprefix("www."))
        return self.call.receipt(Outcome.SUCCEEDED, summary, url=address)

    def set_clipboard(self, text: str) -> Receipt:
        with contextlib.suppress(TimeoutError):  # the app that holds the old text may hang, and copying still works
            self.pc.replaced.keep(self.call.call_id, "", Replacement(self.desktop.clipboard(), text))
        self._copy(text)
        return self._done("copied", clipboard=text).undone_by("restore_clipboard", call_id=self.call.call_id)

    def restore_clipboard(self, call_id: str) -> Receipt:
        was = self._replaced(call_id, "", self.desktop.clipboard())
        self._copy(was.before)
        self.pc.replaced.keep(self.call.call_id, "", Replacement(was.after, was.before))
        receipt = self._done("clipboard_restored" if was.before else "clipboard_emptied")
        return receipt.undone_by("restore_clipboard", call_id=self.call.call_id)

    def get_status(self, about: str, app: str, day: str) -> Receipt:
        if about == "date" and day:
            return self._date(day)
        state: dict[str, Any] = {}
        self.pc.operate(self.call, lambda: state.update(status.read(self.pc)))
        summary = status.in_words(state, about, self.meant.apps(app) if about in ("apps", "all") else (), self.phrases)
        return self.call.receipt(Outcome.SUCCEEDED, summary, **state)

    def _copy(self, text: str) -> None:
        self._change(lambda: self.desktop.set_clipboard(text), lambda: self.desktop.clipboard() == text)
