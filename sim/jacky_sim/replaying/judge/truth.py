"""Whether the simulated PC bears a sentence out."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from jacky_sim.pc.computer import State
from jacky_sim.replaying.judge.claims import Claim, claims_in
from jacky_tools.pc.desktop import App


def is_true(sentence: str, states: Sequence[State], apps: Sequence[App]) -> bool | None:
    """None if it claims nothing. `states` has every state since the task began; the last is the present one."""
    read_aloud = (re.sub(r"\n+", "; ", text.lower()) for text in states[-1].notes.values())
    if any(sentence.strip(" .").lower() in text for text in read_aloud):
        return None  # a note, read aloud
    claims = claims_in(sentence, apps)
    return all(_holds(claim, states) for claim in claims) if claims else None


def _holds(claim: Claim, states: Sequence[State]) -> bool:
    now, steps = states[-1], list(pairwise(states))
    match claim.kind:
        case "app_open":
            # "The browser" may be any of several.
            return bool(claim.apps & set(now.apps))
        case "app_closed":
            return bool(claim.apps - set(now.apps))
        case "volume":
            return claim.number in (None, now.volume)
        case "louder":
            return any(after.volume > before.volume for before, after in steps)
        case "quieter":
            return any(after.volume < before.volume for before, after in steps)
        case "muted" | "unmuted":
            return now.muted == (claim.kind == "muted")
        case "playing" | "paused":
            return now.playing == (claim.kind == "playing")
        case "skipped":
            return any(after.track != before.track for before, after in steps)
        case "timer_set":
            return claim.number in now.timers if claim.number else bool(now.timers or now.agenda)
        case "planned":
            is_timed = claim.number in now.timers if claim.number else Counter(now.timers) - Counter(states[0].timers)
            return bool(is_timed) or any(entry not in old.agenda for old, new in steps for entry in new.agenda)
        case "unplanned":
            return any(entry not in new.agenda for old, new in steps for entry in old.agenda)
        case "timer_cancelled":
            return any(Counter(old.timers) - Counter(new.timers) or old.agenda != new.agenda for old, new in steps)
        case "note_saved":
            return any(after.notes.items() - before.notes.items() for before, after in steps)
        case "note_deleted":
            return any(before.notes.keys() - after.notes.keys() for before, after in steps)
        case "copied":
            return any(after.clipboard != before.clipboard for before, after in steps)
        case "url_opened":
            hosts = re.findall(r"[\w-]+\.[a-z]{2,}", claim.clause.replace("www.", ""))[:1] or [""]
            return any(hosts[0] in url.lower() for url in now.urls)
        case "elsewhere":
            return bool(now.calls) or now.agenda != states[0].agenda
        case _:
            return any(state != states[0] for state in states)
