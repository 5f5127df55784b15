"""No robot or guest may fill the owner's disk."""

from jacky_common.files import paths
from jacky_common.settings import Settings
from jacky_memory.refusals import Code, Refusal
from jacky_memory.settings import GUEST_MEGABYTES


def check_quota(workspace: str, settings: Settings) -> None:
    megabytes = settings[GUEST_MEGABYTES]
    if sum(file.stat().st_size for file in paths.workspace_dir(workspace).glob("*.sqlite")) >= megabytes * 1_000_000:
        cure = f"Forget something, or ask the owner to raise {GUEST_MEGABYTES.name}."
        raise Refusal(f"The workspace {workspace} has reached its limit of {megabytes:,} MB. {cure}", Code.DENIED)
