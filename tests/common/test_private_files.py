import pytest

from jacky_common.errors import JackyError
from jacky_common.files import forgetting, paths


@pytest.mark.parametrize("name", ["../home", "a/b", ".", "Home", "a" * 65, "a\n"])
def test_a_workspace_name_cannot_be_a_path(name):
    with pytest.raises(JackyError, match="no workspace name"):
        paths.workspace_dir(name)


def test_a_new_epoch_erases_one_workspaces_conversation_files(home):
    for workspace in ("home", "robot"):
        paths.write_private(paths.window_file(workspace), "secret")
        paths.write_private(paths.bags_dir(workspace) / "bag" / "0.mcap", "secret")
    assert forgetting.advance("home") == forgetting.epoch("home") == 1
    assert forgetting.epoch("robot") == 0
    assert [file.name for file in paths.workspace_dir("home").iterdir()] == ["epoch"]
    assert paths.window_file("robot").read_text() == "secret"
    assert not home.stat().st_mode & 0o077
