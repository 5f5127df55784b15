"""What each PC tool does. A receipt is a success only if the change was read back."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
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
from jacky_tools.replaced import Replacement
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


def _cancellable(receipt: Receipt, timer: Timer) -> Receipt:
    """By its length: once it has rung, a label could fit another timer, but any older one as long has rung too."""
    return receipt.undone_by("cancel_timer", label=f"{timer.seconds} seconds", which="one")


class _Actions:
    """One call. Each public method is the tool of that name."""

    def __init__(self, pc: Pc, call: Call) -> None:
        self.pc, self.desktop, self.call = pc, pc.desktop, call
        self.phrases = Phrases(call.language)
        self.meant = Meaning(pc, self.phrases)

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

    def set_timer(self, seconds: float, label: str) -> Receipt:
        due = self.pc.clock.now().timestamp() + seconds
        timer = Timer(seconds=int(seconds), due=due, label=timer_label(label), language=self.call.language)
        others = self.pc.timers.pending.count(timer)
        self._change(lambda: self.pc.timers.add(timer), lambda: self.pc.timers.pending.count(timer) > others)
        phrase = "named_timer_set" if timer.label else "timer_set"
        length = self.phrases.duration(timer.seconds)
        return _cancellable(self._done(phrase, seconds=timer.seconds, label=timer.label, length=length), timer)

    def cancel_timer(self, label: str, which: str) -> Receipt:
        timers = self.meant.timers(label, which)
        left = Counter(self.pc.timers.pending) - Counter(timers)
        self._change(lambda: self.pc.timers.remove(timers), lambda: Counter(self.pc.timers.pending) <= left)
        if len(timers) > 1:
            receipt = self._done("timers_cancelled", count=len(timers))
        else:
            phrase = "named_timer_cancelled" if timers[0].label else "timer_cancelled"
            receipt = self._done(phrase, label=timers[0].label, seconds=timers[0].seconds)
            if which == "one":  # by its own label, the guard can tell that this timer is no longer set
                receipt = replace(receipt, arguments={"label": timers[0].label, "which": which})
        return receipt.undone_by("restore_timers", timers=[timer.model_dump(exclude={"language"}) for timer in timers])

    def restore_timers(self, timers: Sequence[Mapping[str, Any]]) -> Receipt:
        """Each rings when it would have, had it never been cancelled."""
        now = self.pc.clock.now().timestamp()
        if not (running := [Timer(**each, language=self.call.language) for each in timers if each["due"] > now]):
            raise NotDone("run_out")
        others = Counter(self.pc.timers.pending)
        self._change(
            lambda: self.pc.timers.add(*running), lambda: Counter(self.pc.timers.pending) - others == Counter(running)
        )
        left = status.time_left(running, now)
        words = (status.timer_in_words(timer, self.phrases) for timer in left)
        summary = self.phrases.say("timers_restored", items=self.phrases.listing(words))
        if len(running) < len(timers):
            summary = self.phrases.say("others_run_out", restored=summary)
        receipt = self.call.receipt(Outcome.SUCCEEDED, summary, timers=left)
        return _cancellable(receipt, running[0]) if len(running) == 1 else receipt

    def write_note(self, title: str, text: str) -> Receipt:
        if not (lines := text.strip().splitlines()):
            raise NotDone("no_text")
        notes = self.pc.notes
        title = self.meant.note_to_write(" ".join(title.split()), text)
        before = notes.read(title)
        kept = before.splitlines()
        # A model that adds to a list often repeats it first. A line that recurs after a new one is meant.
        whole = "\n".join([*kept, *dropwhile(kept.__contains__, lines)])
        self._change(lambda: notes.write(title, whole), lambda: notes.read(title) == whole.strip())
        phrase = "note_had_it" if whole.splitlines() == kept else "note_extended" if kept else "note_saved"
        receipt = self._done(phrase, title=title, text="\n".join(lines))
        return (
            receipt if phrase == "note_had_it" else self._revertible(receipt, title, Replacement(before, whole.strip()))
        )

    def revert_note(self, title: str, call_id: str) -> Receipt:
        """A note that the call began goes to the trash. Nothing is lost, so there is no question."""
        notes = self.pc.notes
        was = self._replaced(call_id, title, notes.read(title))
        if not was.before:
            return self._trash(title)
        self._change(lambda: notes.write(title, was.before), lambda: notes.read(title) == was.before)
        return self._revertible(self._done("note_reverted", title=title), title, Replacement(was.after, was.before))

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
            return self._question("question", title=self.meant.note(title))
        if not (same := self.meant.same_note(title)):  # a "yes" never passes to a similar note
            raise NotDone("no_note")
        return self._trash(same)

    def restore_note(self, title: str) -> Receipt:
        notes = self.pc.notes
        if title in notes.titles():
            raise NotDone("title_taken")
        if not (deleted := notes.deleted(title)):
            raise NotDone("not_in_trash")
        self._change(lambda: notes.restore(deleted), lambda: title in notes.titles())
        return self._done("note_restored", title=title).undone_by("delete_note", title=title)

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

    def _copy(self, text: str) -> None:
        self._change(lambda: self.desktop.set_clipboard(text), lambda: self.desktop.clipboard() == text)

    def _trash(self, title: str) -> Receipt:
        self._change(lambda: self.pc.notes.delete(title), lambda: title not in self.pc.notes.titles())
        return self._done("note_deleted", title=title).undone_by("restore_note", title=title)

    def _revertible(self, receipt: Receipt, title: str, replacement: Replacement) -> Receipt:
        self.pc.replaced.keep(self.call.call_id, title, replacement)
        return receipt.undone_by("revert_note", title=title, call_id=self.call.call_id)

    def _replaced(self, call_id: str, place: str, present: str) -> Replacement:
        """What the owner has put there since is never overwritten."""
        if not (replacement := self.pc.replaced.by(call_id, place)):
            raise NotDone("not_kept")
        if present != replacement.after:
            raise NotDone("changed_since")
        return replacement

    def _change(self, step: Callable[[], object], is_there: Callable[[], bool | None], **seconds: float) -> None:
        self.pc.change(self.call, step, is_there, **seconds)

    def _done(self, phrase: str, /, **state: Any) -> Receipt:
        return self.call.receipt(Outcome.SUCCEEDED, self.phrases.say(phrase, **state), **state)

    def _question(self, frame: str, /, **resolved: str) -> Receipt:
        """The held call names exactly what the user is asked about, however loosely it was first named."""
        question = self.phrases.attempt(frame, self.call.tool, **resolved)
        return replace(self.call, arguments=resolved).receipt(Outcome.UNCONFIRMED, question)
