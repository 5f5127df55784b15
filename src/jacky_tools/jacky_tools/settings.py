"""The desktop node's settings: one permission for each group of tools."""

from collections.abc import Mapping

from jacky_common.settings import Setting, Settings

PERMISSIONS: Mapping[Setting[bool], tuple[str, ...]] = {
    Setting("allow_apps", True, "Jacky may open, close and list apps."): ("open_app", "close_app", "list_windows"),
    Setting("allow_volume", True, "Jacky may set the volume and mute."): ("set_volume", "set_muted"),
    Setting("allow_media", True, "Jacky may play, pause and skip."): ("media",),
    Setting("allow_urls", True, "Jacky may open web addresses in the browser."): ("open_url",),
    Setting("allow_timers", True, "Jacky may set, change and cancel timers."): (
        "set_timer",
        "change_timer",
        "cancel_timer",
        "restore_timers",
    ),
    Setting("allow_notes", True, "Jacky may write, read and delete notes and lists."): (
        "write_note",
        "add_items",
        "remove_items",
        "read_note",
        "delete_note",
        "restore_note",
        "revert_note",
    ),
    Setting("allow_clipboard", True, "Jacky may copy text to the clipboard."): ("set_clipboard", "restore_clipboard"),
    Setting("allow_status", True, "Jacky may read the time and the state of the groups it may use."): (
        "get_status",
        "get_time",
    ),
    Setting("allow_agenda", True, "Jacky may read and change alarms, reminders and events."): (
        "set_alarm",
        "set_reminder",
        "add_event",
        "read_agenda",
        "cancel_entry",
        "move_entry",
        "snooze_alarm",
        "revert_agenda",
    ),
    Setting("allow_sums", True, "Jacky may work out sums and convert units."): ("calculate",),
}


def forbidden_tools(settings: Settings) -> frozenset[str]:
    return frozenset(tool for permission, tools in PERMISSIONS.items() if not settings[permission] for tool in tools)
