"""What each PC tool does. A receipt is a success only if the change was read back."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import dropwhile
from typing import Any
from urllib.parse import urlsplit

from jacky_common.tools import Call, Outcome, Receipt
from jacky_tools import status
from jacky_tools.desktop import DesktopError
from jacky_tools.meaning import Meaning, timer_label
from jacky_tools.pc import NotDone, Pc
from jacky_tools.phrases import Phrases
from jacky_tools.timers import Timer

APP_SECONDS = 8.0
"""How long an app may take to come or go. With the call itself, this stays inside the cortex's deadline."""
NOTE_CHARACTERS_READ = 1000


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
    return call.receipt(outcome, phrases.attempt(outcome, call.tool, **call.arguments, why=why), cause=cause, error=why)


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


class _Actions:
    """One call. Each public method is the tool of that name."""

    def __init__(self, pc: Pc, call: Call) -> None:
        self.pc, self.desktop, self.call = pc, pc.desktop, call
        self.phrases = Phrases(call.language)
        self.meant = Meaning(pc, self.phrases)

    def open_app(self, name: str) -> Receipt:
        app = self.meant.app(name)
        phrase = "already_open" if app in self.desktop.running() else "opened"
        # An app that crashes as it starts is there for a moment.
        self._change(
            lambda: self.desktop.launch(app), lambda: app in self.desktop.running(), within=APP_SECONDS, lasting=0.5
        )
        return self._done(phrase, app=app.name, running=True)

    def close_app(self, name: str) -> Receipt:
        app = self.meant.running_app(name)
        if not self.call.confirmed:
            return self._question(name=app.name)
        self._change(lambda: self.desktop.close(app), lambda: app not in self.desktop.running(), within=APP_SECONDS)
        return self._done("closed", app=app.name, running=False)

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
        return self._done("volume_set", volume=wanted, previous=previous)

    def set_muted(self, muted: bool) -> Receipt:
        self._change(lambda: self.desktop.set_muted(muted), lambda: self.desktop.muted() == muted)
        return self._done("muted" if muted else "unmuted", muted=muted)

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
        return self._done(action, playing=after.playing, title=after.title)

    def open_url(self, url: str) -> Receipt:
        address = web_address(url)
        self._change(lambda: self.desktop.open_url(address), lambda: self.desktop.shows(address), within=APP_SECONDS)
        summary = self.phrases.say("opened", app=(urlsplit(address).hostname or "").removeprefix("www."))
        return self.call.receipt(Outcome.SUCCEEDED, summary, url=address)

    def set_timer(self, seconds: float, label: str) -> Receipt:
        due = self.pc.clock.now().timestamp() + seconds
        timer = Timer(seconds=int(seconds), due=due, label=timer_label(label), language=self.call.language)
        others = self.pc.timers.pending.count(timer)
        self._change(lambda: self.pc.timers.add(timer), lambda: self.pc.timers.pending.count(timer) > others)
        phrase = "named_timer_set" if timer.label else "timer_set"
        return self._done(phrase, seconds=timer.seconds, label=timer.label, length=self.phrases.duration(timer.seconds))

    def cancel_timer(self, label: str, which: str) -> Receipt:
        timers = self.meant.timers(label, which)
        left = Counter(self.pc.timers.pending) - Counter(timers)
        self._change(lambda: self.pc.timers.remove(timers), lambda: Counter(self.pc.timers.pending) <= left)
        if len(timers) > 1:
            return self._done("timers_cancelled", count=len(timers))
        phrase = "named_timer_cancelled" if timers[0].label else "timer_cancelled"
        return self._done(phrase, label=timers[0].label, seconds=timers[0].seconds)

    def write_note(self, title: str, text: str) -> Receipt:
        if not (lines := text.strip().splitlines()):
            raise NotDone("no_text")
        notes = self.pc.notes
        title = self.meant.note_to_write(" ".join(title.split()), text)
        kept = notes.read(title).splitlines()
        # A model that adds to a list often repeats it first. A line that recurs after a new one is meant.
        whole = "\n".join([*kept, *dropwhile(kept.__contains__, lines)])
        self._change(lambda: notes.write(title, whole), lambda: notes.read(title) == whole.strip())
        phrase = "note_had_it" if whole.splitlines() == kept else "note_extended" if kept else "note_saved"
        return self._done(phrase, title=title, text="\n".join(lines))

    def read_note(self, title: str) -> Receipt:
        title, texts = self.meant.note(title), list[str]()
        self.pc.operate(self.call, lambda: texts.append(self.pc.notes.read(title)))
        text = "".join(texts)
        lines = text[:NOTE_CHARACTERS_READ].splitlines()
        phrase = "note_start" if len(text) > NOTE_CHARACTERS_READ else "note_text"
        summary = self.phrases.say(phrase, title=title, text="; ".join(filter(None, lines)))
        return self.call.receipt(Outcome.SUCCEEDED, summary, title=title, text="\n".join(lines))

    def delete_note(self, title: str) -> Receipt:
        if not self.call.confirmed:
            return self._question(title=self.meant.note(title))
        if not (same := self.meant.same_note(title)):  # a "yes" never passes to a similar note
            raise NotDone("no_note")
        self._change(lambda: self.pc.notes.delete(same), lambda: same not in self.pc.notes.titles())
        return self._done("note_deleted", title=same)

    def set_clipboard(self, text: str) -> Receipt:
        self._change(lambda: self.desktop.set_clipboard(text), lambda: self.desktop.clipboard() == text)
        return self._done("copied", clipboard=text)

    def get_status(self, about: str, app: str) -> Receipt:
        state: dict[str, Any] = {}
        self.pc.operate(self.call, lambda: state.update(status.read(self.pc)))
        summary = status.in_words(state, about, self.meant.apps(app) if about in ("apps", "all") else (), self.phrases)
        return self.call.receipt(Outcome.SUCCEEDED, summary, **state)

    def get_time(self, place: str) -> Receipt:
        now = self.pc.clock.now()
        if place:
            now = now.astimezone(self.meant.zone(place, now))
        summary = self.phrases.moment("time_there" if place else "time", now, place=place)
        return self.call.receipt(Outcome.SUCCEEDED, summary, time=now.isoformat(timespec="seconds"))

    def _change(self, step: Callable[[], object], is_there: Callable[[], bool | None], **seconds: float) -> None:
        self.pc.change(self.call, step, is_there, **seconds)

    def _done(self, phrase: str, /, **state: Any) -> Receipt:
        return self.call.receipt(Outcome.SUCCEEDED, self.phrases.say(phrase, **state), **state)

    def _question(self, **resolved: str) -> Receipt:
        """The held call names exactly what the user is asked about, however loosely it was first named."""
        question = self.phrases.attempt("question", self.call.tool, **resolved)
        return replace(self.call, arguments=resolved).receipt(Outcome.UNCONFIRMED, question)
