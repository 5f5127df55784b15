"""The installed apps, from their desktop entries."""

import configparser
import os
import shlex
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

import platformdirs

from jacky_common.errors import JackyError
from jacky_common.files.user_files import read_text
from jacky_tools.pc.desktop import App
from jacky_tools.pc.language import languages, words


@dataclass(frozen=True)
class Entry:
    app: App
    file: Path
    command: tuple[str, ...]  # `Exec`, up to its first field code, as `short_command` gives it
    classes: frozenset[str]  # lower case: the WM_CLASS values that its windows may have
    is_browser: bool


def installed_entries() -> list[Entry]:
    """Those that a menu would show. An entry hides any of the same id in a later folder."""
    system = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    files: dict[str, Path] = {}
    for base in (platformdirs.user_data_path(), *map(Path, filter(None, system.split(":")))):
        for file in sorted((base / "applications").rglob("*.desktop")):
            files.setdefault("-".join(file.relative_to(base / "applications").with_suffix("").parts), file)
    by_name: dict[str, Entry] = {}
    for entry in filter(None, map(_entry, files, files.values())):
        by_name.setdefault(entry.app.name, entry)  # two of one name could never be told apart by voice
    return list(by_name.values())


def short_command(command: Sequence[str]) -> tuple[str, ...]:
    """Without the program's folder, which differs when an entry names a link or a wrapper."""
    return (command[0].rpartition("/")[2], *command[1:])


def _entry(app_id: str, file: Path) -> Entry | None:
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters="=")
    try:
        parser.read_string(read_text(file, megabytes=1))
        keys = parser["Desktop Entry"]
        name, command = keys["Name"], shlex.split(keys["Exec"])
    except (JackyError, ValueError, KeyError, configparser.Error):
        return None  # a menu passes over a broken entry too
    if not name or not command or not _is_shown(keys):
        return None
    categories = keys.get("Categories", "").split(";")
    local = [f"{key}{suffix}" for key in ("Name", "GenericName") for suffix in ("", *(f"[{c}]" for c in languages()))]
    aliases = [keys[key] for key in local if keys.get(key)] + [w for c in categories for w in words("categories", c)]
    fixed = short_command([command[0], *takewhile(lambda word: not word.startswith(("%", "@@")), command[1:])])
    classes = {app_id, keys.get("StartupWMClass", "")}
    if len(fixed) == 1:  # with arguments, the program may be an interpreter, or one that several entries share
        classes.add(fixed[0])
    return Entry(
        app=App(app_id, name, tuple(alias for alias in dict.fromkeys(aliases) if alias != name)),
        file=file,
        command=fixed,
        classes=frozenset(name.lower() for name in classes if name),
        is_browser="WebBrowser" in categories or "x-scheme-handler/http" in keys.get("MimeType", ""),
    )


def _is_shown(keys: configparser.SectionProxy) -> bool:
    here = set(filter(None, os.environ.get("XDG_CURRENT_DESKTOP", "").split(":")))
    return (
        keys.get("Type") == "Application"
        and "true" not in (keys.get("Hidden"), keys.get("NoDisplay"))
        and not here & set(keys.get("NotShowIn", "").split(";"))
        and ("OnlyShowIn" not in keys or bool(here & set(keys["OnlyShowIn"].split(";"))))
        and (not keys.get("TryExec") or shutil.which(keys["TryExec"]) is not None)
    )
