"""For each PC tool that changes something, the arguments of a call that does, and a PC on which it can."""

from jacky_sim.pc.computer import SimulatedPc
from jacky_sim.task import Task

ARGUMENTS = {
    "open_app": {"name": "firefox"},
    "close_app": {"name": "terminal"},
    "set_volume": {"percent": 35},
    "set_muted": {"muted": True},
    "media": {"action": "next"},
    "open_url": {"url": "https://example.org"},
    "set_timer": {"seconds": 180},
    "cancel_timer": {"label": "tea"},
    "change_timer": {"action": "longer", "seconds": 60},
    "set_alarm": {"at": "2026-03-04T07:00"},
    "set_reminder": {"text": "stamps", "at": "2026-03-04T07:00"},
    "add_event": {"title": "Choir", "at": "2026-03-04T19:00"},
    "cancel_entry": {"about": "dentist"},
    "move_entry": {"about": "dentist", "to_clock": "16:00"},
    "snooze_alarm": {},
    "remove_items": {"items": "tent"},
    "write_note": {"text": "I need stamps"},
    "delete_note": {"title": "trip"},
    "set_clipboard": {"text": "see you at 9"},
}
START = {
    "apps": ["terminal"],
    "timers": {"tea": 600},
    "notes": {"trip": "tent"},
    "agenda": [{"kind": "alarm", "at": "2026-03-02T09:31"}, {"title": "Dentist", "at": "2026-03-05T14:30"}],
}


def pc_for_every_tool(folder, *faults):
    """Its alarm has just rung."""
    pc = SimulatedPc(Task(turns=["hi"], start=START, faults=faults), folder)
    pc.clock.sleep(90)
    pc.rang = [(pc.agenda.due()[0], pc.clock.now())]
    return pc
