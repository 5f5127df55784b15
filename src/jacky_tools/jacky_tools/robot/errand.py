"""One call to the robot, from its sending to its end, and the receipt that is true of it at each moment."""

import math
import re
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from jacky_common.tools import STOPPED, Call, Outcome, Receipt
from jacky_tools.connections.wording import number, say, sentence, spoken, table
from jacky_tools.robot.catalog import STOP
from jacky_tools.robot.description import Interface, Moment

_FEW_FIELDS = 4
SILENT_SECONDS = 4.0
"""Without feedback, after which a robot that gave it steadily is out of reach. DDS itself takes 20 s to notice."""
_STEADY = 3  # messages
_GAPS = 4  # times the longest so far
ENDS = ("succeeded", "published", "aborted", "rejected", "cancelled", "absent", "forgotten")


@dataclass(eq=False)
class Errand:
    call: Call
    interface: Interface
    reads: bool
    step: str = ""
    """As the client last reported, feedback apart."""
    fields: Mapping[str, Any] = field(default_factory=dict)
    """The last feedback, or the result."""
    stopped_at: float | None = None
    """When Jacky asked for it to be cancelled."""
    is_awaited: bool = True
    """A call is waiting to tell of it, so nothing is announced."""
    told: str = ""
    was_lost: bool = False
    """DDS has given its server up, if only for a while."""
    changed: threading.Event = field(default_factory=threading.Event)
    _heard: int = 0
    _heard_at: float = math.inf
    _longest_gap: float = 0.0
    _is_lost: bool = False

    @property
    def has_ended(self) -> bool:
        return self.step in ENDS

    def note(self, step: str, fields: Mapping[str, Any], now: float) -> None:
        self._is_lost = step == "lost" or (self._is_lost and step == "found")  # it may have restarted meanwhile
        self.was_lost |= self._is_lost
        if step == "feedback":
            self._longest_gap = max(self._longest_gap, min(now - self._heard_at, SILENT_SECONDS))
            self._heard, self._heard_at, self.fields = self._heard + 1, now, fields
        elif step not in ("lost", "found"):
            self.step, self.fields = step, fields or ({} if step in ENDS else self.fields)
            self.changed.set()

    def is_out_of_reach(self, now: float) -> bool:
        is_silent = self._heard >= _STEADY and now - self._heard_at > max(SILENT_SECONDS, _GAPS * self._longest_gap)
        return not self.has_ended and (self._is_lost or is_silent)

    def receipt(self, now: float) -> Receipt:
        if self.has_ended:
            return self._ending()
        if self.stopped_at is not None:
            phrase = "untaken" if not self.step else "stop_unconfirmed" if self.interface.action else "unstoppable"
            return self._made(Outcome.UNKNOWN, self.say(phrase))
        if self.is_out_of_reach(now):
            return self._made(Outcome.UNKNOWN, self.say("lost"))
        # A service that has yet to answer has not said that it has started.
        started = (self._own("started") or self.say("started")) if self.interface.action else self.say("sent")
        return self._made(Outcome.RUNNING, started).undone_by(STOP.name)

    def progress(self, language: str, now: float) -> str:
        if self.is_out_of_reach(now):
            return self.say("lost", language)
        if not self.interface.action:
            return self.say("silent", language)
        plain = {
            key: each for key, each in self.fields.items() if not isinstance(each, dict | list) or "seconds" in each
        }
        return (
            self._own("progress", language)
            or f"{self.say('under_way', language)} {self._quoted(plain, language)}".strip()
        )

    def say(self, phrase: str, language: str = "") -> str:
        """The deed is the tool's name with its values, or where it has none, the owner's sentence."""
        language = language or self.call.language
        said = [
            _argument(key, value, language) for key, value in self.call.arguments.items() if value not in ("", None)
        ]
        named = " ".join([self.call.tool.replace("_", " "), *said])
        deed = named if said else self.interface.deed or named
        return say(language, phrase, deed=spoken(deed))

    def _ending(self) -> Receipt:
        fields, language = self.fields, self.call.language
        words = next(
            (text for key in ("error_msg", "message") if isinstance(text := fields.get(key), str) and text), ""
        )
        if self.step == "published":
            return self._made(Outcome.SUCCEEDED, self.say("sent"))
        if self.step == "succeeded" and fields.get("success") is not False and not fields.get("error_code"):
            found = words or _telling({key: each for key, each in fields.items() if key != "success"})
            done = (
                self._quoted(found, language) if self.reads else f"{self.say('done')} {self._quoted(words, language)}"
            )
            return self._made(Outcome.SUCCEEDED, self._own("done") or done.strip() or self.say("silent"))
        if self.step == "forgotten":
            return self._made(Outcome.UNKNOWN, self.say("lost"))
        phrases = {
            "cancelled": "was_stopped" if self.stopped_at is None else "stopped",
            "rejected": "rejected",
            "absent": "absent",
        }
        cause = words or {"error code": fields.get("error_code") or None}
        quoted = "" if self.step == "cancelled" else self._quoted(cause, language)
        return self._made(Outcome.FAILED, f"{self.say(phrases.get(self.step, 'failed'))} {quoted}".strip())

    def _quoted(self, value: Any, language: str) -> str:
        return say(language, "answered", text=sentence(text)) if (text := spoken(value)) else ""

    def _own(self, moment: Moment, language: str = "") -> str:
        """The owner's wording, if each name in its braces has a value."""
        language = language or self.call.language
        wording, known = self.interface.says.get(moment, {}).get(language, ""), {**self.fields, **self.call.arguments}

        def value(name: re.Match[str]) -> str:
            found: Any = known
            for key in name[1].split("."):
                found = found[key]
            found = found.get("seconds", found) if isinstance(found, dict) else found
            if name[2]:
                return f"{round(found * 100)}"
            return number(found, language) if isinstance(found, float) else spoken(found).replace("_", " ")

        try:
            return re.sub(r"\{([\w.]+)(%)?\}", value, wording)
        except (KeyError, TypeError):
            return ""

    def _made(self, outcome: Outcome, summary: str) -> Receipt:
        is_stopped = self.step == "cancelled" and self.stopped_at is not None
        state = {"step": self.step, "result": self.fields, STOPPED: is_stopped} if self.has_ended else {}
        return replace(self.call.receipt(outcome, summary, **state), changes_world=not self.reads)


def _telling(fields: Mapping[str, Any]) -> Mapping[str, Any]:
    """A large message has many fields that its sender has left at zero."""
    filled = {key: each for key, each in fields.items() if each}
    return filled if filled and len(fields) > _FEW_FIELDS else fields


def _argument(key: str, value: Any, language: str) -> str:
    """The one field of a standard message is called `data`, which tells a listener nothing."""
    if isinstance(value, str):
        return value.replace("_", " ")
    if isinstance(value, bool):
        state = "on" if value else "off"
        value = table(language)["states"].get(state, state)
    return spoken(value if key == "data" else {key: value})
