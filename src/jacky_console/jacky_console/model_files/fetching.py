"""Fetches, verifies and removes models.

A model is made in a hidden folder beside its place, gets its manifest last, and is then renamed into place. So an
interrupted fetch leaves nothing that passes for a model, and the next one goes on from the bytes that had arrived.
"""

import json
import shutil
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import filelock
from rich.console import Console
from rich.filesize import decimal

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.files import paths
from jacky_common.models import Model
from jacky_console.declarations import Conversion
from jacky_console.model_files import downloads


def fetch(model: Model, conversions: Mapping[str, Conversion]) -> bool:
    """Make a model whole. False if it already was."""
    if _is_whole(model):  # with no lock, so that a read-only model folder serves
        return False
    with _alone(model):
        if missing := not _is_whole(model):
            _make(model, conversions[model.conversion] if model.conversion else None)
        return missing


def verify(model: Model) -> None:
    """Compare every byte of a model with its manifest."""
    place = models.locate(model.name)
    for file, expected in json.loads((place / models.MANIFEST).read_bytes())["files"].items():
        if downloads.checksum(place / file) != expected["sha256"]:
            raise JackyError(
                f"The model {model.name} is corrupt: {file} has the wrong checksum. "
                f"Run `jacky models fetch {model.name}`."
            )


def fetched() -> Iterator[str]:
    """The names of the models on this machine, with those that were chosen by hub name."""
    for manifest in sorted(paths.models_dir().glob(f"*/{models.MANIFEST}")):
        with suppress(OSError, ValueError, KeyError, JackyError):
            yield models.lookup(json.loads(manifest.read_bytes())["name"]).name


def remove(model: Model) -> bool:
    """Delete a model and any half-made copy. False if there was neither."""
    with _alone(model):
        present = [folder for folder in (models.folder(model.name), models.workshop(model.name)) if folder.exists()]
        for folder in present:
            _discard(folder)
        return bool(present)


def _is_whole(model: Model) -> bool:
    try:
        verify(model)
    except JackyError:
        return False
    return True


def _make(model: Model, convert: Conversion | None) -> None:
    workshop = models.workshop(model.name)
    sources, scratch = workshop / "sources", workshop / "scratch"
    sources.mkdir(parents=True, exist_ok=True)
    _discard(scratch)
    scratch.mkdir()
    try:
        _gather(model, sources, scratch)
        made = sources
        if convert:
            made = scratch / ".converted"
            made.mkdir()
            _convert(model, convert, sources, made)
        _write_manifest(model, made)
        _discard(models.folder(model.name))
        made.rename(models.folder(model.name))
    finally:
        _discard(scratch)
    _discard(workshop)


def _gather(model: Model, sources: Path, scratch: Path) -> None:
    targets = {sources / Path(source.file).name: source for source in model.sources}
    wanted = {to: downloads.described(source) for to, source in targets.items() if not downloads.is_whole(to, source)}
    parts = {downloads.part_of(to, source) for to, source in wanted.items()}.intersection(sources.iterdir())
    for stray in set(sources.iterdir()) - set(targets) - parts:
        stray.unlink()
    size = sum(source.size for source in wanted.values()) - sum(part.stat().st_size for part in parts)
    # A conversion may hold a full-precision copy and its result at once.
    needed = size + (int(1.4 * sum(source.size for source in model.sources)) if model.conversion else 0)
    if needed > (free := shutil.disk_usage(sources).free):
        raise JackyError(
            f"It needs {decimal(needed)} in {paths.models_dir()}, where {decimal(free)} are free. "
            "Make room, or set JACKY_MODELS to another disk."
        )
    if wanted:
        print(f"Fetching {model.name}: {decimal(size)}, licence {model.licence}.", file=sys.stderr)
    for target, source in wanted.items():
        downloads.download(source, target, scratch)


def _convert(model: Model, convert: Conversion, sources: Path, made: Path) -> None:
    print(f"Converting {model.name}.", file=sys.stderr)
    with Console(stderr=True).status("This happens once, and can take a few minutes."):
        convert(sources, made)


def _write_manifest(model: Model, folder: Path) -> None:
    files = {
        str(file.relative_to(folder)): {"size": file.stat().st_size, "sha256": downloads.checksum(file)}
        for file in sorted(folder.rglob("*"))
        if file.is_file()
    }
    if not files:
        raise JackyError("Its conversion made no file.")
    manifest = {"format": 1, "name": model.name, "files": files}
    (folder / models.MANIFEST).write_text(json.dumps(manifest, indent=1), encoding="utf-8")


def _discard(folder: Path) -> None:
    if folder.is_symlink():
        folder.unlink()
    elif folder.exists():
        (folder / models.MANIFEST).unlink(missing_ok=True)
        shutil.rmtree(folder)


@contextmanager
def _alone(model: Model) -> Iterator[None]:
    """Keep other processes off this model, and name the model in whatever goes wrong."""
    try:
        models.workshop(model.name).parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(f"{models.workshop(model.name)}.lock")
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            print(f"Waiting for another process that is fetching {model.name}.", file=sys.stderr)
            lock.acquire()
        try:
            yield
        finally:
            lock.release()
    except OSError as error:
        cause = f"{error.strerror}: {error.filename or paths.models_dir()}." if error.strerror else error
        raise JackyError(f"The model {model.name} is not changed. {cause}") from error
    except JackyError as error:
        raise JackyError(f"The model {model.name} was not fetched. {error}") from error
