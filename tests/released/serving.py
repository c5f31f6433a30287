"""The `eia` command on a data folder of its own, and a client for the server that it starts."""

import json
import os
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

from tests.released import SAMPLES

ROOT = Path(__file__).resolve().parents[2]
PASSWORD = "a long password"
SITE_VARIABLES = ("DATABASE", "DJANGO", "EIA_", "EMAIL", "REDIS")


class Site:
    def __init__(self, folder, program=ROOT / "manage.py"):
        self.folder = folder
        self.data = folder / "data"
        self.command = [sys.executable, program]
        self.env = {name: value for name, value in os.environ.items() if not name.startswith(SITE_VARIABLES)}
        self.env["EIA_DATA_DIR"] = str(self.data)
        self.env["PYTHONPATH"] = str(ROOT)  # before any installed copy

    def unpack_released_data(self):
        with zipfile.ZipFile(SAMPLES / "data-folder.zip") as archive:
            archive.extractall(self.data)

    def run(self, *arguments):
        command = [*self.command, *arguments]
        done = subprocess.run(command, env=self.env, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    @contextmanager
    def serve(self):
        """Yields the site's address."""
        command = [*self.command, "serve", "--port", "0"]
        errors = self.folder / "errors"
        with errors.open("w") as log:
            server = subprocess.Popen(command, env=self.env, cwd=self.folder, stdout=subprocess.PIPE, stderr=log)
            try:
                addresses = (re.search(rb"http://127\.0\.0\.1:\d+", line) for line in server.stdout)
                address = next(filter(None, addresses), None)
                assert address, "The server did not start."
                yield address[0].decode()
            finally:
                server.terminate()
                server.communicate()
                print(errors.read_text())  # pytest shows it if the test fails
        assert "Traceback" not in errors.read_text()


class Account:
    def __init__(self, url, token):
        self.url = url
        self.token = token
        self.opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())

    def send(self, path, body=None):
        """Reads from the API, or posts to it if there is a body."""
        headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
        content = None if body is None else json.dumps(body).encode()
        return json.loads(self.fetch(f"/api/v1/{path}", content, headers))

    def sign_in(self, name):
        form = self.fetch("/accounts/login/")
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
        fields = {"username": name, "password": PASSWORD, "csrfmiddlewaretoken": token}
        self.fetch("/accounts/login/", urlencode(fields).encode())

    def fetch(self, path, content=None, headers=()):
        """A refusal fails the test with the site's own words."""
        try:
            with self.opener.open(Request(self.url + path, content, dict(headers))) as answer:
                return answer.read().decode()
        except HTTPError as error:
            sent = (content or b"")[:300].decode()
            raise AssertionError(f"{path} {sent} answered {error.code}: {error.read().decode()[:1000]}") from None
