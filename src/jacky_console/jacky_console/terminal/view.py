"""What the terminal shows of a conversation. Its news comes over several topics, in no common order."""

import json
import re
import sys
import threading
from collections.abc import Sequence

from jacky_msgs.msg import Receipt, Speech, Turn, Verdict

BRIEF = 100  # characters of a call's arguments or of a held sentence
LAST_SENTENCE_SECONDS = 2.0
"""How long a turn's result waits for sentences that it has overtaken."""


class ChatView:
    """Replies and tool calls go to standard output; held sentences and troubles go to standard error."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._shown: set[tuple[object, ...]] = set()
        self._speaking = ""

    def user(self, text: str, *, spoken: bool = False) -> None:
        with self._changed:
            self._speaking = ""
            _print(f"You{' (spoken)' if spoken else ''}: {text}")

    def sentence(self, speech: Speech) -> None:
        with self._changed:
            if speech.text and ("over", speech.turn_id) not in self._shown:
                self._say(speech.turn_id, speech.text)
            if speech.last:
                self._shown.add(("last", speech.turn_id))
                self._changed.notify_all()

    def verdict(self, verdict: Verdict) -> None:
        if verdict.held and self._first("held", verdict.turn_id, verdict.text):
            _print(f'  [held: "{_brief(verdict.text)}" ({verdict.reason})]', aside=True, dim=True)

    def calls(self, turn_id: str, receipts: Sequence[Receipt]) -> None:
        for number, receipt in enumerate(receipts):
            if self._first("call", turn_id, number):
                values = [pair for pair in json.loads(receipt.arguments or "{}").items() if pair[1] != ""]
                arguments = ", ".join(f"{name}={json.dumps(value, ensure_ascii=False)}" for name, value in values)
                _print(f"  [{receipt.tool}({_brief(arguments)}): {receipt.outcome}]", dim=True)

    def finish(self, turn: Turn, *, wait: bool = False) -> None:
        """Show whatever of a finished turn has not come by its topics. With `wait`, nothing of it follows."""
        self.calls(turn.turn_id, turn.receipts)
        for verdict in turn.held:
            self.verdict(verdict)
        if wait and turn.said:
            with self._changed:
                self._changed.wait_for(lambda: ("last", turn.turn_id) in self._shown, LAST_SENTENCE_SECONDS)
                if ("said", turn.turn_id) not in self._shown:
                    self._say(turn.turn_id, turn.said)
                self._shown.add(("over", turn.turn_id))
        if turn.interrupted and self._first("interrupted", turn.turn_id):
            _print("  [interrupted]", aside=True, dim=True)
        if turn.error_code and self._first("error", turn.turn_id or object()):
            self.notice(turn.error_msg)

    def trouble(self, line: str) -> None:
        """Say a node's warning, unless it was said before."""
        if self._first("trouble", line):
            self.notice(line)

    def notice(self, line: str) -> None:
        _print(f"jacky: {line}", aside=True)

    def _say(self, turn_id: str, text: str) -> None:
        _print(f"{'      ' if self._speaking == turn_id else 'Jacky:'} {text}")
        self._speaking = turn_id
        self._shown.add(("said", turn_id))

    def _first(self, *key: object) -> bool:
        with self._changed:
            new = key not in self._shown
            self._shown.add(key)
            return new


def printable(text: str) -> str:
    """One line with no control characters, so that a model's words cannot steer the terminal."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def _brief(text: str) -> str:
    return text if len(text) <= BRIEF else f"{text[: BRIEF - 3]}..."


def _print(line: str, *, aside: bool = False, dim: bool = False) -> None:
    stream = sys.stderr if aside else sys.stdout
    line = f"\x1b[2m{printable(line)}\x1b[0m" if dim and stream.isatty() else printable(line)
    print(f"{line}\n", end="", file=stream, flush=True)
