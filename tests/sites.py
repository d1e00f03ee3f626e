"""Real `meno` processes, and a student who uses them over HTTP and a socket."""

import json
import os
import re
import socket
import subprocess
import sys
import time
import uuid
from contextlib import suppress
from pathlib import Path

import httpx2
import pytest
from websockets.sync.client import connect

PASSWORD = "a-long-walk-home"
BIN = Path(sys.executable).parent


def cannot_run(reason):
    """On a developer's machine this skips, and the summary says why. In CI it fails."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"NOT CHECKED: {reason}")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(condition, seconds=60):
    give_up_at = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < give_up_at, "It did not happen in time."
        time.sleep(0.05)
    return result


class Site:
    def __init__(self, folder, bin_dir=BIN, **settings):
        self.folder, self.bin_dir, self.port = folder, bin_dir, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.environment = os.environ | {"MENO_DATA_DIR": str(folder / "data"), "PYTHONUNBUFFERED": "1"} | settings
        del self.environment["DJANGO_SETTINGS_MODULE"]
        self.log = folder / "log"
        self.log.touch()
        self.processes = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        sys.stdout.write(self.log.read_text())  # pytest shows it if the test fails

    def run(self, *arguments, stdin=""):
        command = [self.bin_dir / "meno", *arguments]
        options = {"env": self.environment, "cwd": self.folder, "capture_output": True, "text": True, "timeout": 180}
        return subprocess.run(command, input=stdin, **options)

    def add(self, name, role):
        made = self.run("adduser", name, "--role", role, "--password-stdin", stdin=PASSWORD + "\n")
        assert made.returncode == 0, made.stderr

    def spawn(self, program, *arguments):
        with self.log.open("a") as log:
            options = {"env": self.environment, "cwd": self.folder, "stdin": subprocess.DEVNULL}
            self.processes.append(
                subprocess.Popen([self.bin_dir / program, *arguments], stdout=log, stderr=log, **options)
            )
        return self.processes[-1]

    def serve(self, *arguments):
        process = self.spawn("meno", "serve", "--port", str(self.port), *arguments)
        eventually(lambda: process.poll() is not None or self.is_up())
        assert process.poll() is None, self.log.read_text()
        return process

    def is_up(self):
        with suppress(httpx2.TransportError):
            return httpx2.get(f"{self.url}/healthz", trust_env=False).status_code == 200

    def kill(self):
        while self.processes:
            process = self.processes.pop()
            process.kill()
            process.wait()


class Visitor:
    def __init__(self, url, name):
        self.url = url
        self.http = httpx2.Client(base_url=url, trust_env=False, timeout=30)
        self.http.get("/accounts/login/")
        assert self.post("/accounts/login/", username=name, password=PASSWORD).status_code == 302

    def post(self, path, **data):
        headers = {"X-CSRFToken": self.http.cookies["csrftoken"], "Accept": "application/json"}
        return self.http.post(path, data=data, headers=headers)

    def send(self, text, to="/", client_id=None, **more):
        return self.post(to, text=text, client_id=client_id or str(uuid.uuid4()), **more).json()["url"]

    def listen(self, path, origin=None):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        address = f"{self.url.replace('http', 'ws')}/ws{path}"
        return connect(address, origin=origin or self.url, additional_headers={"Cookie": cookies}, proxy=None)

    def replies(self, chat):
        """The text of each reply on the chat's page."""
        found = re.findall(r'<div class="prose"[^>]*>(.*?)</div>', self.http.get(chat).text, re.DOTALL)
        return [" ".join(re.sub("<[^>]+>", " ", reply).split()) for reply in found]


def frames_until(listener, wanted, seconds=60):
    """Every frame's HTML, up to the first that holds `wanted`."""
    frames, give_up_at = [], time.monotonic() + seconds
    while not frames or wanted not in frames[-1]:
        frames.append(json.loads(listener.recv(timeout=max(0, give_up_at - time.monotonic()))).get("html", ""))
    return frames
