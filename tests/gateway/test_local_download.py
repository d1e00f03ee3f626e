import hashlib
import random
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from huggingface_hub import constants, file_download

from gateway.errors import Unavailable
from gateway.local import MODELS, LocalModel, Stage, convert, download
from gateway.local.status import Failure
from gateway.local.weights import ensure_weights
from tests.gateway.test_local_model import eventually

MODEL = MODELS[-1]
WEIGHTS = random.Random(0).randbytes(64_000)


class Hub(BaseHTTPRequestHandler):
    """Serves the same bytes under any name. Each download takes the next of `faults`."""

    def do_HEAD(self):
        self.send_response(self.server.status)
        self.send_header("ETag", f'"{self.server.etag or hashlib.sha256(self.server.body).hexdigest()}"')
        self.send_header("Content-Length", str(len(self.server.body)))
        self.end_headers()

    def do_GET(self):
        fault = self.server.faults.pop(0) if self.server.faults else None
        start = int(self.headers.get("Range", "bytes=0-")[6:-1])
        self.server.starts.append(start)
        if fault == "busy":
            self.send_error(503)
            return
        start = 0 if fault == "ignores range" else start
        body = self.server.body[start:]
        body = {"damaged": body[::-1], "block page": b"Blocked by your school"}.get(fault, body)
        self.send_response(206 if start else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if fault == "breaks" else body)

    def log_message(self, *args):
        pass


@pytest.fixture
def hub(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        vars(server).update(body=WEIGHTS, etag=None, status=200, faults=[], starts=[])
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        monkeypatch.setattr(constants, "ENDPOINT", address)
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address + "/{repo_id}/{revision}/{filename}")
        monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)  # or its first request counts as a download
        monkeypatch.setattr(constants, "DOWNLOAD_CHUNK_SIZE", 1000)
        monkeypatch.setattr(file_download, "time", SimpleNamespace(sleep=lambda seconds: None))
        monkeypatch.setattr(download, "FIRST_WAIT", 0)
        yield server
        server.shutdown()


@pytest.fixture
def quick_conversion(monkeypatch):
    monkeypatch.setattr(convert, "convert", lambda folder, target, quant, report: target.write_text("converted"))


def ignore(status):
    pass


def fetch(folder, report=ignore):
    download.download(download.look_up(MODEL, ["weights"], report), folder, report)
    return (folder / "weights").read_bytes()


def fail_halfway(hub, folder):
    hub.faults = ["breaks", *["busy"] * download.ATTEMPTS]
    with pytest.raises(Failure, match="error 503"):
        fetch(folder)
    hub.faults, hub.starts = [], []


def test_progress_is_reported_up_to_the_end(hub, tmp_path):
    seen = []
    assert fetch(tmp_path, seen.append) == WEIGHTS
    fractions = [status.fraction for status in seen[1:]]
    assert fractions == sorted(fractions)
    assert any(0 < fraction < 1 for fraction in fractions)
    assert (seen[-1].stage, seen[-1].fraction) == (Stage.DOWNLOADING, 1)


def test_a_broken_download_carries_on_where_it_stopped(hub, tmp_path):
    hub.faults = ["breaks", "busy", "breaks"]
    assert fetch(tmp_path) == WEIGHTS
    assert hub.starts == [0, 32_000, 32_000, 48_000]


def test_it_carries_on_after_a_restart(hub, tmp_path):
    fail_halfway(hub, tmp_path)
    assert fetch(tmp_path) == WEIGHTS
    assert hub.starts == [32_000]


def test_a_server_that_cannot_resume_still_gives_the_right_file(hub, tmp_path):
    fail_halfway(hub, tmp_path)
    hub.faults = ["ignores range"]
    assert fetch(tmp_path) == WEIGHTS
    assert len(hub.starts) == 1


def test_half_of_a_file_that_has_since_changed_is_dropped(hub, tmp_path):
    fail_halfway(hub, tmp_path)
    hub.body = WEIGHTS[::-1]
    assert fetch(tmp_path) == hub.body
    assert hub.starts == [0]
    assert [path.name for path in tmp_path.iterdir()] == ["weights"]


@pytest.mark.parametrize("fault", ["damaged", "block page"])
@pytest.mark.parametrize("etag", [None, hashlib.sha1(b"blob 64000\0" + WEIGHTS).hexdigest()])
def test_a_wrong_file_is_fetched_again_from_the_start(hub, tmp_path, fault, etag):
    hub.etag, hub.faults = etag, [fault]
    assert fetch(tmp_path) == WEIGHTS
    assert hub.starts == [0, 0]


def test_a_file_that_is_always_damaged_is_never_kept(hub, tmp_path):
    hub.faults = ["damaged"] * download.ATTEMPTS
    with pytest.raises(Failure, match="keeps arriving damaged"):
        fetch(tmp_path)
    assert not list(tmp_path.iterdir())


def test_a_mirror_without_checksums_will_do(hub, tmp_path):
    hub.etag = "version/1"
    assert fetch(tmp_path) == WEIGHTS


def test_a_refusal_by_the_chosen_mirror_reaches_the_site_with_what_to_do(hub, tmp_path, monkeypatch):
    hub.status = 403
    monkeypatch.setenv("HF_ENDPOINT", constants.ENDPOINT)
    model = LocalModel(MODEL, cache_dir=tmp_path, state_dir=tmp_path, window=512, warm_ups=dict)
    with pytest.raises(Unavailable, match=r"127\.0\.0\.1 answered with error 403.*HF_ENDPOINT"):
        eventually(model.server)


def test_a_hub_that_is_down_is_named(hub, tmp_path):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(Failure, match=r"127\.0\.0\.1 cannot be reached"):
        fetch(tmp_path)


def test_nothing_is_downloaded_onto_a_full_disk(hub, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=1000))
    with pytest.raises(Failure, match="Make room"):
        ensure_weights(MODEL, tmp_path, ignore)
    assert hub.starts == []


def test_once_converted_the_download_is_deleted_and_the_hub_not_needed(hub, tmp_path, quick_conversion):
    weights = ensure_weights(MODEL, tmp_path, ignore)
    hub.status = 403
    assert ensure_weights(MODEL, tmp_path, ignore) == weights
    assert not list(tmp_path.rglob("*.safetensors"))


def test_two_sites_share_one_download(hub, tmp_path, quick_conversion):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(lambda _: ensure_weights(MODEL, tmp_path, ignore), range(2))
    assert first == second
    assert len(hub.starts) == len(convert.SOURCES)
