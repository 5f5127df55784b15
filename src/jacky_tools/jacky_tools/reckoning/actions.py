"""The tools that only work something out: clocks, dates and sums."""

import re
from datetime import date

from jacky_common.tools import Outcome, Receipt
from jacky_language.sums import INTO
from jacky_tools.pc.acting import Acting
from jacky_tools.pc.computer import NotDone
from jacky_tools.reckoning import arithmetic

_SHOWN = str.maketrans({"*": "×", "/": "÷"})


class Reckoning(Acting):
    def get_time(self, place: str, about: str, dates: str) -> Receipt:
        if about == "date":
            return self._date(dates)
        now = self.pc.clock.now()
        if place:
            now = now.astimezone(self.meant.zone(place, now))
        summary = self.phrases.moment("time_there" if place else "time", now, place=place)
        return self.call.receipt(Outcome.SUCCEEDED, summary, time=now.isoformat(timespec="seconds"))

    def _date(self, dates: str) -> Receipt:
        try:
            first, *others = map(date.fromisoformat, dates.split("/"))
        except ValueError:
            raise NotDone("no_date") from None
        days = (others[0] - first).days if others else (first - self.pc.clock.now().date()).days
        span = self.phrases.say("day" if abs(days) == 1 else "days", count=abs(days))
        if others:
            start, end = (self.phrases.moment("whole_date", day) for day in sorted((first, others[0])))
            summary = self.phrases.say("days_between", start=start, end=end, span=span)
        else:
            summary = self.phrases.moment(
                "date_ahead" if days > 0 else "date_back" if days else "date", first, span=span
            )
        return self.call.receipt(Outcome.SUCCEEDED, summary, days=days)

    def calculate(self, expression: str) -> Receipt:
        given, _, into = expression.partition(INTO)
        if into:
            much, _, unit = given.partition(" ")
            found, is_exact, *units = arithmetic.converted(much, unit, into)
            asked, answer = (f"{n} {self.phrases.unit(str(u), n)}" for n, u in zip((much, found), units, strict=True))
        else:
            found, is_exact = arithmetic.result(expression)
            spaced = re.sub(r"(?<=[\d)%]) ?([-+*^]) ?", r" \1 ", expression).replace(" - ", " − ")
            asked, answer = re.sub(r" / |\*", lambda sign: sign[0].translate(_SHOWN), spaced), found
        marked = (text.replace(".", self.phrases.say("decimal_mark")) for text in (asked, answer))
        summary = self.phrases.say(
            "equals" if is_exact else "about", **dict(zip(("asked", "answer"), marked, strict=True))
        )
        return self.call.receipt(Outcome.SUCCEEDED, summary, result=found)
