"""The fetcher, against a hub on loopback and a folder of wheels."""

import hashlib
import json
import shutil
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants

from jacky_common import models
from jacky_common.errors import JackyError
from jacky_common.models import Model, Source
from jacky_console.main import main
from jacky_console.model_files import fetching

WEIGHTS = b"weights " * 1000
SUM = hashlib.sha256(WEIGHTS).hexdigest()
SOURCE = Source("deep/weights.bin", len(WEIGHTS), SUM, repository="maker/tiny")
PLAIN = Model("plain", "a test", "CC0", (SOURCE,))
CONVERTED = replace(PLAIN, name="converted", conversion="shout")
PACKED = replace(PLAIN, name="packed", sources=(replace(SOURCE, repository="", wheel="tiny-weights==1.0"),))


def shout(sources, output):
    (output / "loud.bin").write_bytes((sources / "weights.bin").read_bytes().upper())


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self, status=200, length=0):
        is_there = self.path == f"/maker/tiny/resolve/{self.server.revision}/deep/weights.bin"
        self.send_response(status if is_there else 404)
        headers = {"Content-Length": length or len(WEIGHTS), "ETag": f'"{SUM}"', "X-Repo-Commit": "0" * 40}
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        server, start = self.server, int(self.headers.get("Range", "bytes=0-")[6:-1])
        if start and server.breaks_at:
            return self.send_error(503)
        self.do_HEAD(206 if start else 200, len(WEIGHTS) - start)
        server.downloads += self.path.endswith("weights.bin")
        server.sent += len(body := server.body[start : server.breaks_at])
        return self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def hub(tmp_path, monkeypatch):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.body, server.downloads = WEIGHTS, 0
    server.revision, server.breaks_at, server.sent = "main", None, 0
    address = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(constants, "ENDPOINT", address)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/resolve/{revision}/{filename}")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(models, "table", lambda: {model.name: model for model in (PLAIN, CONVERTED, PACKED)})
    monkeypatch.setenv("JACKY_MODELS", str(tmp_path / "models"))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield server
    server.shutdown()
    server.server_close()


def test_a_model_is_downloaded_once(hub):
    assert [fetching.fetch(PLAIN, {}), fetching.fetch(PLAIN, {})] == [True, False]
    assert (models.locate("plain") / "weights.bin").read_bytes() == WEIGHTS
    assert hub.downloads == 1


def test_a_conversion_keeps_no_source(tmp_path):
    fetching.fetch(CONVERTED, {"shout": shout})
    assert (models.locate("converted") / "loud.bin").read_bytes() == WEIGHTS.upper()
    assert not list(tmp_path.rglob("weights.bin"))


def test_an_interrupted_conversion_is_no_model_and_its_download_is_kept(hub):
    def interrupted(sources, output):
        (output / "half.bin").write_bytes(b"half")
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        fetching.fetch(CONVERTED, {"shout": interrupted})
    with pytest.raises(JackyError, match="missing"):
        models.locate("converted")

    fetching.fetch(CONVERTED, {"shout": shout})
    assert sorted(file.name for file in models.locate("converted").iterdir()) == [models.MANIFEST, "loud.bin"]
    assert hub.downloads == 1


@pytest.mark.parametrize("name", ["plain", "maker/tiny/deep/weights.bin"])
def test_wrong_bytes_are_thrown_away_by_the_tables_checksum_or_else_the_hubs(hub, tmp_path, name):
    hub.body = WEIGHTS[::-1]
    with pytest.raises(JackyError, match="wrong size or checksum"):
        fetching.fetch(models.lookup(name), {})
    assert not list(tmp_path.rglob("weights.bin*"))


@pytest.mark.parametrize("damage", [WEIGHTS[::-1], WEIGHTS[:10]], ids=["same size", "cut short"])
def test_fetching_again_mends_a_corrupt_model(damage, capsys):
    fetching.fetch(PLAIN, {})
    (models.folder("plain") / "weights.bin").write_bytes(damage)
    capsys.readouterr()

    assert main(["models", "verify"]) == 1
    assert capsys.readouterr().err.startswith("jacky: The model plain is corrupt: weights.bin")
    assert main(["models", "fetch", "plain"]) == 0
    assert (models.locate("plain") / "weights.bin").read_bytes() == WEIGHTS


def test_two_fetchers_download_once(hub):
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda _: fetching.fetch(PLAIN, {}), range(2))) == [False, True]
    assert hub.downloads == 1


def test_too_little_room_is_said_before_any_download(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=len(WEIGHTS) - 1))
    with pytest.raises(JackyError, match=r"needs .* are free"):
        fetching.fetch(PLAIN, {})
    assert hub.downloads == 0


def test_an_unknown_name_and_a_dead_hub_are_one_line_each(hub, capsys):
    assert main(["models", "fetch", "maker/tiny/other.gguf"]) == 1
    hub.shutdown()
    hub.server_close()
    assert main(["models", "fetch", "plain"]) == 1
    unknown, dead = capsys.readouterr().err.splitlines()
    assert "answered 404" in unknown
    assert "could not be reached" in dead


def test_a_model_chosen_by_hub_name_is_listed_and_removed(capsys):
    name = "maker/tiny/deep/weights.bin"
    assert main(["models", "fetch", name]) == 0
    capsys.readouterr()
    main(["models", "--json"])
    states = {row["name"]: row["state"] for row in map(json.loads, capsys.readouterr().out.splitlines())}
    assert (states[name], states["plain"]) == ("present", "absent")
    assert main(["models", "remove", name]) == 0
    assert not models.folder(name).exists()


def test_a_member_of_a_wheel(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "tiny_weights-1.0-py3-none-any.whl", "w") as wheel:
        wheel.writestr(SOURCE.file, WEIGHTS)
        wheel.writestr("tiny_weights-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny-weights\nVersion: 1.0")
        wheel.writestr("tiny_weights-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    fetching.fetch(PACKED, {})
    assert (models.locate("packed") / "weights.bin").read_bytes() == WEIGHTS


def test_a_download_that_was_cut_off_goes_on_where_it_stopped(hub, monkeypatch):
    monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 100)
    hub.breaks_at = 7200
    with pytest.raises(JackyError, match=r"answered 503.*goes on where it stopped"):
        fetching.fetch(PLAIN, {})
    hub.breaks_at = None
    fetching.fetch(PLAIN, {})
    assert (models.locate("plain") / "weights.bin").read_bytes() == WEIGHTS
    assert hub.sent == len(WEIGHTS)


@pytest.mark.parametrize("served", ["a" * 40, "main"])
def test_the_pinned_revision_is_fetched_or_main_from_a_mirror_that_has_no_other(hub, served):
    hub.revision = served
    assert fetching.fetch(replace(PLAIN, sources=(replace(SOURCE, revision="a" * 40),)), {})


@pytest.mark.parametrize("pinned", [{"sha256": "f" * 64}, {"size": 5}])
def test_a_file_that_its_publisher_has_changed_is_refused_before_the_download(hub, pinned):
    with pytest.raises(JackyError, match="now has another"):
        fetching.fetch(replace(PLAIN, sources=(replace(SOURCE, **pinned),)), {})
    assert hub.downloads == 0
