"""Import and export."""

import tempfile
import time
from pathlib import Path

from jacky_common.errors import JackyError
from jacky_common.files.user_files import read_bytes
from jacky_console.commands.memory_verbs.session import Session

MAX_PIPED_MEGABYTES = 256


def import_file(session: Session) -> None:
    given = session.arguments.file
    path = Path("/dev/stdin" if given == "-" else given)
    if not path.exists() or path.is_dir():
        raise JackyError(f"{given} is no file.")
    with tempfile.TemporaryDirectory(prefix="jacky-") as folder:
        if path.is_relative_to("/dev") or not path.is_file():  # the memory node cannot open this process's pipe
            path = Path(folder) / "input.jsonl"
            path.write_bytes(read_bytes(given, megabytes=MAX_PIPED_MEGABYTES))
        result = session.curate("import", path=str(path.absolute()))
    with session.progress("Indexing turns", session.curate("status")["unembedded"]) as show:
        while (now := session.curate("status"))["unembedded"] and now["enabled"]:
            if (health := session.graph.health().get("memory")) and (trouble := health.troubles.get("store")):
                raise JackyError(f"The turns are kept, but have no vectors yet. {trouble}")
            show(now["unembedded"])
            time.sleep(0.2)
    later = " Facts are extracted from them in the background, while Jacky runs." if result["turns"] else ""
    session.tell(result, "Imported {turns:,} new turns and {facts:,} new facts.".format(**result) + later)


def export(session: Session) -> None:
    result = session.curate(
        "export", path=str(session.arguments.path.absolute()), overwrite=session.arguments.overwrite
    )
    session.tell(result, f"Wrote {', '.join(result['files'])}. Forgetting does not reach an export.")
