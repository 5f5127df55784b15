"""`jacky pair`, and the exchange behind it."""

import asyncio
import json
import stat
from contextlib import suppress

import pytest

from jacky_common.errors import JackyError
from jacky_common.link import introduction, pairing
from jacky_common.link.pairing import Side
from jacky_common.link.ports import Ports
from jacky_console.main import main

from harness.hosts import ADDRESSES, Hosts
from harness.live_graph import PATIENCE
from harness.pairs import code_shown, enter, pairings

CODE, WRONG = "1234-5678", "1234-5679"
HERE, PORTS = "127.0.0.1", Ports(0)


@pytest.fixture
def hosts(needs):
    needs("ip", "mount")
    with Hosts() as both:
        yield both


@pytest.fixture
def offered(hosts):
    """Runs `callers` while a robot offers `CODE`. Gives how that ended, what it kept, and who missed."""

    async def both(callers):
        kept, missed = [], []
        offer = asyncio.create_task(introduction.offer(CODE, PORTS, kept.append, missed.append))
        await asyncio.sleep(0)
        await callers()
        return (await asyncio.gather(offer, return_exceptions=True))[0], kept, missed

    with hosts.inside("robot"):
        yield lambda callers: asyncio.run(both(callers))


def test_a_wrong_code_fails_and_the_right_one_pairs_with_no_address_given(hosts, domain, home, tmp_path):
    with code_shown(hosts, tmp_path / "robot") as (robot, code):
        wrong = enter(hosts, f"{(int(code[0]) + 1) % 10}{code[1:]}")
        assert wrong.returncode == 1 and "did not take that code" in wrong.stderr
        assert not list(tmp_path.glob("*/link/*"))
        assert ADDRESSES["robot"] in enter(hosts, f" {code.replace('-', ' ')}\n").stdout
        said, complaints = robot.communicate(timeout=PATIENCE)
    assert json.loads(said) == {"paired": ADDRESSES["jacky"]} and complaints.count("did not have this code") == 1
    files = sorted(tmp_path.glob("*/link/*"))
    assert [stat.S_IMODE(file.stat().st_mode) for file in files] == [0o600, 0o600]
    ours, theirs = (pairing.Pairing.model_validate_json(file.read_bytes()) for file in files)
    assert (ours.trusted, theirs.trusted, ours.secret) == (theirs.own.certificate, ours.own.certificate, theirs.secret)


def test_a_code_is_void_after_a_few_guesses_also_if_they_come_at_once(offered):
    async def callers():
        guesses = [introduction.accept(code, PORTS, HERE) for code in [WRONG] * 6 + [CODE]]
        assert all(isinstance(one, JackyError) for one in await asyncio.gather(*guesses, return_exceptions=True))

    end, kept, missed = offered(callers)
    assert "void" in str(end) and not kept and missed == [HERE] * introduction.TRIES


def test_callers_that_say_nothing_or_nonsense_do_not_spoil_a_code(offered):
    async def callers():
        lines = [await asyncio.open_connection(HERE, PORTS.pairing) for _ in range(100)]
        for (_, writer), nonsense in zip(lines[-4:], [b"\n", b"[]\n", b"\xff\n", b"x" * 100_000], strict=True):
            writer.write(nonsense)
        lines[-5][1].write(b'{"spake": "41", "certificate": ""}\n')
        await lines[-5][0].read()
        assert (await introduction.accept(CODE, PORTS, HERE))[0].address == HERE
        for _, writer in lines:
            writer.close()

    end, kept, missed = offered(callers)
    assert (end, len(kept), missed) == (HERE, 1, [HERE])


@pytest.mark.parametrize("changed", ["the companion's", "the robot's"])
def test_a_certificate_that_is_changed_on_the_way_pairs_nobody(offered, monkeypatch, changed):
    monkeypatch.setattr(introduction, "TRIES", 1)
    other = pairing.new_identity().certificate

    async def pass_on(reader, writer, whose):
        opening = json.loads(await reader.readline()) | ({"certificate": other} if whose == changed else {})
        writer.write(json.dumps(opening).encode() + b"\n")
        with suppress(OSError):
            writer.write(await reader.readline())
        writer.close()

    async def between(from_companion, to_companion):
        from_robot, to_robot = await asyncio.open_connection(HERE, PORTS.pairing)
        await asyncio.gather(
            pass_on(from_companion, to_robot, "the companion's"), pass_on(from_robot, to_companion, "the robot's")
        )

    async def callers():
        async with await asyncio.start_server(between, HERE, Ports(1).pairing):
            with pytest.raises(JackyError, match="did not take"):
                await introduction.accept(CODE, Ports(1), HERE)

    assert offered(callers)[1:] == ([], [HERE])


def test_a_code_runs_out(offered, monkeypatch):
    monkeypatch.setattr(introduction, "OFFER_SECONDS", 0)

    async def callers():
        await asyncio.sleep(0.1)
        with pytest.raises(JackyError, match="No robot answers"):
            await introduction.accept(CODE, PORTS, HERE)

    assert "Nobody entered" in str(offered(callers)[0])


@pytest.mark.parametrize("code", ["", "1234", "1234-56789", "abcd-efgh", "١٢٣٤٥٦٧٨"])
def test_what_is_no_code_is_refused_before_anything_is_sent(code):
    with pytest.raises(JackyError, match="has 8 digits"):
        asyncio.run(introduction.accept(code, PORTS, HERE))


def test_forgetting_ends_the_pairing_of_one_namespace(capsys):
    for namespace in ("/jacky", "/jacky/upstairs", "/"):
        pairing.save(Side.ROBOT, namespace, pairings()[0])
    assert main(["pair", "--forget"]) == main(["pair", "--forget"]) == 0
    assert capsys.readouterr().out == "Unpaired.\nThis machine was not paired in /jacky.\n"
    assert not pairing.saved(Side.ROBOT, "/jacky")
    assert pairing.saved(Side.ROBOT, "/jacky/upstairs") != pairing.saved(Side.ROBOT, "/")
