"""Turning memory on and off, and how its work stands."""

import time

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_console.commands.memory_verbs.session import Session
from jacky_console.terminal.counts import counted
from jacky_memory import settings

WHAT_IS_STORED = """\
Long-term memory is on. From now on Jacky keeps, unencrypted and on this machine only, in {}:
  - everything you say or type to it, and its replies (text, never sound);
  - the facts it finds in your words, about you and about people and things you mention, each with a quote.
`jacky memory list` shows them, `jacky memory forget` erases them, and `jacky memory disable` stops this."""


def enable(session: Session) -> None:
    _set_gates(session, True)
    session.tell({"enabled": True}, WHAT_IS_STORED.format(paths.home()))


def disable(session: Session) -> None:
    _set_gates(session, False)
    kept = "What is stored stays until `jacky memory forget --all`."
    session.tell({"enabled": False}, f"Long-term memory is off: nothing is stored or recalled. {kept}")


def _set_gates(session: Session, on: bool) -> None:
    for gate in (settings.ALLOWED, settings.ENABLED):
        session.graph.set_setting("memory", gate.name, on)
    session.curate("tokens")  # it is answered once the change has taken effect


def status(session: Session) -> None:
    now = session.curate("status")
    entries = counted(now["entries"], "entry", "entries")
    lines = [
        "Long-term memory is on." if now["enabled"] else settings.HOW_TO_ENABLE,
        f"{counted(now['turns'], 'turn')}, {counted(now['facts'], 'fact')}, {entries}.",
        f"Turns or facts that wait for extraction: {now['unextracted']:,}." if now["unextracted"] else "",
        f"Turns that wait for their vectors: {now['unembedded']:,}." if now["unembedded"] else "",
        now["trouble"],
    ]
    session.tell(now, "\n".join(filter(None, lines)))


def extract(session: Session) -> None:
    if "cortex" in session.graph.health():
        session.graph.wait_for("cortex")
    now = session.curate("extract")
    missing_since = time.monotonic()
    with session.progress("Extracting", now["unextracted"]) as show:
        while now["unextracted"]:
            if now["language_model"]:
                missing_since = time.monotonic()
            elif time.monotonic() - missing_since > 3:  # discovery takes a moment
                raise JackyError("No language model is running, so extraction waits for `jacky run`.")
            if not now["enabled"] or now["stalled"]:
                raise JackyError(now["trouble"] or settings.HOW_TO_ENABLE)
            show(now["unextracted"])
            time.sleep(0.2)
            now = session.curate("status")
    facts = counted(now["facts"], "fact")
    session.tell(now, f"Nothing waits for extraction. Memory holds {facts}. {now['trouble']}".strip())
