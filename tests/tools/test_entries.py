from jacky_tools.pc.linux import desktop, programs
from jacky_tools.pc.linux.entries import installed_entries


def test_entries_are_read_as_a_menu_reads_them(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "user"))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path / "system"))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "ubuntu:GNOME")
    for path, keys in {
        "system/applications/kde/calc": 'Name[de]=Rechenknecht\nCategories=Calculator;\nExec="/opt/my calc" -x %U',
        "system/applications/removed": "Exec=a",
        "user/applications/removed": "Exec=a\nHidden=true",
        "system/applications/background": "Exec=a\nNoDisplay=true",
        "system/applications/foreign": "Exec=a\nOnlyShowIn=KDE;",
        "system/applications/uninstalled": "Exec=a\nTryExec=/nowhere/a",
        "system/applications/broken": 'Exec="a',
    }.items():
        file = tmp_path / f"{path}.desktop"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"# comment\n[Desktop Entry]\nType=Application\nName={file.stem}\n{keys}\n")
    (entry,) = installed_entries()
    assert (entry.app.id, entry.command) == ("kde-calc", ("my calc", "-x"))
    assert {"Rechenknecht", "calculator", "rechner"} <= set(entry.app.aliases)


def test_a_window_on_every_workspace_gets_a_close_request(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_DIRS", str(tmp_path))
    (tmp_path / "applications").mkdir()
    (tmp_path / "applications/pad.desktop").write_text("[Desktop Entry]\nType=Application\nName=Pad\nExec=pad\n")
    commands = []
    monkeypatch.setattr(programs, "output", lambda *command: commands.append(command) or "0x1 -1 7 pad.Pad pc Unsaved")
    monkeypatch.setattr(desktop, "session_processes", list)
    (entry,) = installed_entries()
    linux = desktop.LinuxDesktop()
    linux._entries, linux._has_windows = {entry.app: entry}, True
    linux.close(entry.app)
    assert commands[-1] == ("wmctrl", "-i", "-c", "0x1")
