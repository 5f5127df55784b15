"""Pairing: by a short code, two machines that have never met learn each other's certificate.

SPAKE2 makes a key of the code, with which each side signs both certificates. Whoever listens learns nothing to try
codes on, and whoever takes part gets one guess for each exchange, of which a code allows only a few.
"""

import asyncio
import hmac
import re
import secrets
from collections.abc import Callable
from contextlib import suppress

from pydantic import BaseModel
from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from jacky_common.errors import JackyError
from jacky_common.link import beacon, open_port
from jacky_common.link.beacon import Place
from jacky_common.link.open_port import BROKEN, PROOF_SECONDS, Line
from jacky_common.link.pairing import Pairing, new_identity
from jacky_common.link.ports import Ports

DIGITS = 8
TRIES = 3
OFFER_SECONDS = 600.0
SEARCH_SECONDS = 10.0
_OFFER = "a robot that shows a code"
"""In place of a secret for the beacon, since the two have none yet."""


class _Opening(BaseModel):
    spake: str  # hex
    certificate: str


class _WrongCodeError(ValueError):
    pass


def new_code() -> str:
    digits = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}"
    return f"{digits[: DIGITS // 2]}-{digits[DIGITS // 2 :]}"


async def offer(code: str, ports: Ports, keep: Callable[[Pairing], None], missed: Callable[[str], None]) -> str:
    """The robot's part. `missed` gets the address of each failed try; the result is that of the paired machine."""
    password, own = _password(code), new_identity()
    outcomes: asyncio.Queue[tuple[str, bool] | JackyError] = asyncio.Queue()
    left = TRIES

    async def greet(line: Line) -> None:
        nonlocal left
        theirs = _Opening.model_validate_json(await line.reader.readline())
        if not left:
            raise ConnectionRefusedError
        left -= 1  # before any answer, and with no await in between: callers may come all at once
        is_paired = False
        try:
            spake = SPAKE2_B(password)
            _say(line, _Opening(spake=spake.start().hex(), certificate=own.certificate).model_dump_json())
            sign = _signer(spake, theirs, own.certificate + theirs.certificate)
            await _expect(line, sign("companion"))
            left = 0
            keep(Pairing(own=own, trusted=theirs.certificate, secret=sign("beacon")))
            _say(line, sign("robot"))
            is_paired = True
            line.writer.close()
        except JackyError as error:
            outcomes.put_nowait(error)
        finally:
            outcomes.put_nowait((line.writer.get_extra_info("peername", ("",))[0], is_paired))

    with open_port.opened(ports.pairing) as opened:
        calling = beacon.call_out(_OFFER, opened.getsockname()[1], to_port=ports.beacon)
        tasks = [asyncio.create_task(work) for work in (open_port.answer(opened, greet), calling)]
        try:
            async with asyncio.timeout(OFFER_SECONDS):
                for _ in range(TRIES):
                    if isinstance(outcome := await outcomes.get(), JackyError):
                        raise outcome
                    address, is_paired = outcome
                    if is_paired:
                        return address
                    missed(address)
        except TimeoutError:
            raise JackyError(
                f"Nobody entered the code in {OFFER_SECONDS / 60:g} minutes. Nothing is changed."
            ) from None
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)
    raise JackyError(f"After {TRIES} failed tries the code is void. Nothing is changed.")


async def accept(code: str, ports: Ports, address: str = "") -> tuple[Pairing, str]:
    """The companion's part, with the robot at `address` or else those that call out. Also gives the robot's address."""
    password = _password(code)
    places = [Place(address, ports.pairing)] if address else await _offers(ports)
    fault = "No robot shows a code. Run `jacky pair` there; where multicast is dropped, add --address here."
    is_wrong = False
    for place in places[:TRIES]:
        try:
            async with asyncio.timeout(PROOF_SECONDS):
                return await _exchange(password, place, address), place.address
        except _WrongCodeError:
            is_wrong = True
        except BROKEN:
            fault = f"No robot answers at {place.address[:80]!r}, TCP port {place.port}. Run `jacky pair` there."
    raise JackyError("The robot did not take that code. Nothing is changed here." if is_wrong else fault)


async def _offers(ports: Ports) -> list[Place]:
    places: dict[Place, None] = {}
    with suppress(TimeoutError):
        async with asyncio.timeout(SEARCH_SECONDS) as search:

            def heard(place: Place) -> None:
                if not places:  # any other robot calls within a moment
                    search.reschedule(asyncio.get_running_loop().time() + 2 * beacon.CALL_SECONDS)
                places[place] = None

            await beacon.listen(_OFFER, ports.beacon, heard)
    return list(places)


async def _exchange(password: bytes, place: Place, address: str) -> Pairing:
    own, spake = new_identity(), SPAKE2_A(password)
    line = Line(*await asyncio.open_connection(*place))
    try:
        _say(line, _Opening(spake=spake.start().hex(), certificate=own.certificate).model_dump_json())
        theirs = _Opening.model_validate_json(await line.reader.readline())
        sign = _signer(spake, theirs, theirs.certificate + own.certificate)
        _say(line, sign("companion"))
        await _expect(line, sign("robot"))
    finally:
        line.drop()
    return Pairing(own=own, trusted=theirs.certificate, secret=sign("beacon"), address=address)


def _signer(spake: SPAKE2_A | SPAKE2_B, theirs: _Opening, certificates: str) -> Callable[[str], str]:
    """Each side knows one of the two certificates whole, so their joint text cannot be split in another way."""
    try:
        key = spake.finish(bytes.fromhex(theirs.spake))
    except (SPAKEError, NotOnCurve, AssertionError) as error:
        raise ValueError("no message of SPAKE2") from error
    return lambda purpose: hmac.new(key, f"{purpose}\n{certificates}".encode(), "sha256").hexdigest()


def _say(line: Line, text: str) -> None:
    line.writer.write(f"{text}\n".encode())


async def _expect(line: Line, signature: str) -> None:
    if not hmac.compare_digest(await line.reader.readline(), f"{signature}\n".encode()):
        raise _WrongCodeError


def _password(code: str) -> bytes:
    if not re.fullmatch(f"[0-9]{{{DIGITS}}}", digits := re.sub(r"[\s-]", "", code)):
        raise JackyError(f"A code has {DIGITS} digits, as `jacky pair` shows them on the robot.")
    return digits.encode()
