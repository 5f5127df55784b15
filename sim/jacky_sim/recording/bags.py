"""Failure bags on disk: rosbag2 folders with one MCAP file, which carries its own message definitions."""

import contextlib
import importlib
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jacky_msgs.msg import Failure
from rclpy.serialization import serialize_message
from rosbags.highlevel import AnyReader
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from rosbags.typesys.store import Typestore
from rosidl_parser.definition import AbstractNestedType, NamespacedType

from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_sim.recording.recent import FLAGGED

MAX_BYTES = 100_000_000
_MAGIC = b"\x89MCAP0\r\n"  # an MCAP file begins and ends with it
_FIELD_TYPES = {"boolean": "bool", "float": "float32", "double": "float64", "octet": "byte"}


@dataclass(frozen=True)
class Entry:
    topic: str
    time: float  # seconds since the Unix epoch
    message: Any


@dataclass(frozen=True)
class Bag:
    """The messages have the fields of their `jacky_msgs` types as they were when the bag was written."""

    failure: Any
    turns: Sequence[Any]


def write(folder: Path, name: str, entries: Sequence[Entry]) -> Path:
    """A crash leaves no bag, never a part of one. One of that name is replaced."""
    store = get_typestore(Stores.EMPTY)
    with tempfile.TemporaryDirectory(dir=paths.private_dir(folder), prefix=".") as partial:
        bag = Path(partial, name)
        with Writer(bag, version=8, storage_plugin=StoragePlugin.MCAP) as writer:
            kinds = {entry.topic: type(entry.message) for entry in entries}
            topics = {t: writer.add_connection(t, _register(kind, store), typestore=store) for t, kind in kinds.items()}
            for entry in sorted(entries, key=lambda entry: entry.time):
                writer.write(topics[entry.topic], int(entry.time * 1e9), serialize_message(entry.message))
        for file in bag.iterdir():
            file.chmod(0o600)
        bag.chmod(0o700)
        if (folder / name).exists():
            (folder / name).rename(Path(partial, "replaced"))
        return bag.rename(folder / name)


def trim(folder: Path, max_bytes: int) -> None:
    """Remove bags until all fit: the automatic ones first, and of each kind the oldest.

    The newest stays, and the newest flagged one. A flagged bag never makes room for an automatic one.
    """
    newest_first = sorted((file.parent for file in folder.glob("*/metadata.yaml")), reverse=True)
    flagged = [bag for bag in newest_first if bag.name.endswith(f"-{FLAGGED}")]
    staying = {*newest_first[:1], *flagged[:1]}
    used = 0
    for bag in dict.fromkeys([*flagged, *newest_first]):
        used += sum(file.stat().st_size for file in bag.iterdir())
        if used > max_bytes and bag not in staying:
            shutil.rmtree(bag)


def is_bag(path: Path) -> bool:
    return path.suffix in (".mcap", ".db3", ".bag") or (path / "metadata.yaml").is_file()


def read(path: Path) -> Bag:
    """`path` is a bag's folder or its MCAP file."""
    with _opened(path) as reader:
        ours = [c for c in reader.connections if c.msgtype in ("jacky_msgs/msg/Failure", "jacky_msgs/msg/Turn")]
        found = [
            (c.msgtype, reader.deserialize(raw, c.msgtype)) for c, _, raw in (reader.messages(ours) if ours else ())
        ]
    failure: Any = next((message for kind, message in found if kind.endswith("Failure")), None)
    turns: list[Any] = [message for kind, message in found if kind.endswith("Turn")]
    if failure is not None and failure.format > Failure.FORMAT:
        raise JackyError(
            f"{path} is from a newer Jacky: its format is {failure.format}, and this reads {Failure.FORMAT}."
        )
    if failure is None or all(turn.turn_id != failure.turn_id for turn in turns):
        raise JackyError(f"{path} is a foreign bag: it holds no failure that Jacky's recorder wrote.")
    return Bag(failure, turns)


@contextlib.contextmanager
def _opened(path: Path) -> Iterator[AnyReader]:
    file = next(path.glob("*.mcap"), path)
    if file.suffix != ".mcap":
        raise JackyError(f"{path} is a foreign bag, or has lost its file: Jacky's bags hold one .mcap file.")
    try:
        if file.stat().st_size > MAX_BYTES:
            raise JackyError(f"{path} is a foreign bag: Jacky's are far smaller than {MAX_BYTES:,} bytes.")
        content = file.read_bytes()
    except OSError as error:
        raise JackyError(f"{file} cannot be read: {error.strerror}.") from None
    if not _MAGIC.startswith(content[: len(_MAGIC)]):
        raise JackyError(f"{file} is not an MCAP file.")
    if not content[len(_MAGIC) :].endswith(_MAGIC):
        raise JackyError(f"{file} is cut off: it ends after {len(content):,} bytes, with no MCAP footer.")
    try:
        with AnyReader([file]) as reader:
            yield reader
    except Exception as error:  # noqa: BLE001  (on damaged bytes the reader raises whatever its parsing runs into)
        raise JackyError(f"{file} is damaged: {' '.join(str(error).split())[:200] or type(error).__name__}") from None


def _register(kind: Any, store: Typestore) -> str:
    """Teach the store a message class and those that it nests, and return its type name."""
    name = f"{kind.__module__.partition('.')[0]}/msg/{kind.__name__}"
    lines = []
    for (field, declared), slot in zip(kind.get_fields_and_field_types().items(), kind.SLOT_TYPES, strict=True):
        inner = slot.value_type if isinstance(slot, AbstractNestedType) else slot
        if isinstance(inner, NamespacedType):
            _register(getattr(importlib.import_module(".".join(inner.namespaces)), inner.name), store)
        written = re.sub(r"sequence<(.*)>", r"\1[]", declared)
        lines.append(f"{re.sub(r'^[a-z0-9]+', lambda word: _FIELD_TYPES.get(word[0], word[0]), written)} {field}")
    store.register(get_types_from_msg("\n".join(lines), name))
    return name
