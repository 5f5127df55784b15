"""For each PC tool that changes something, the arguments of a call that does."""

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
    "set_alarm": {"at": "2099-03-03T07:00"},
    "set_reminder": {"text": "stamps", "at": "2099-03-03T07:00"},
    "add_event": {"title": "Choir", "at": "2099-03-03T19:00"},
    "remove_items": {"items": "tent"},
    "write_note": {"text": "I need stamps"},
    "delete_note": {"title": "trip"},
    "set_clipboard": {"text": "see you at 9"},
}
