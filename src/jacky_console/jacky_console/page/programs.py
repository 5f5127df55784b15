"""Processes that the page starts for work that is too heavy to live in it."""

import asyncio
import contextlib
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator

STOP_SECONDS = 3.0
LONGEST_LINE = 16 << 20


@contextlib.asynccontextmanager
async def running(module: str, *words: str, stderr: int | None = None) -> AsyncIterator[Process]:
    """`python -m module`, ended on leaving. Its standard input closes if the page is killed."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", module, *words, stdin=PIPE, stdout=PIPE, stderr=stderr, limit=LONGEST_LINE
    )
    try:
        yield process
    finally:
        with contextlib.suppress(ProcessLookupError):
            process.terminate()
            try:
                await asyncio.wait_for(process.communicate(b""), STOP_SECONDS)
            except TimeoutError:
                process.kill()


def last_line(errors: bytes) -> str:
    """What a `jacky` command said last on standard error, which is why it failed."""
    return errors.decode(errors="replace").strip().rpartition("\n")[2].removeprefix("jacky: ")
