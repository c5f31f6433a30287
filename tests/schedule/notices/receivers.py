"""A real webhook receiver and a real mail server, both on this machine's loopback."""

import json
import socket
import threading
from contextlib import suppress
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from aiosmtpd.controller import Controller

from eia_campaign.schedule.notices.models import Channel
from tests.driver import account


def channel(name, address="https://hooks.example.org/eia", service="json", level="everything", **more):
    return Channel.objects.create(account=account(name), service=service, address=address, level=level, **more)


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        hook = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        hook.requests.append((self.headers["Host"], self.path))
        if self.path == "/slow":
            hook.release.wait(30)
        if self.path == "/dribble":
            with suppress(OSError):
                while not hook.release.wait(0.02):
                    self.wfile.write(b"H")
            return
        status, headers = hook.answers.pop(0) if hook.answers else (204, {})
        if status < 300:
            hook.got.append(body)
        if self.path == "/release":
            hook.release.set()
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class Hook(ThreadingHTTPServer):
    """It holds its port from the start, and refuses connections until it is up."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.socket.bind(self.server_address)
        self.port = self.socket.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self.got, self.requests, self.answers = [], [], []
        self.release, self.thread = threading.Event(), None

    def up(self):
        self.socket.listen(32)
        self.thread = threading.Thread(target=self.serve_forever, args=[0.01])
        self.thread.start()
        return self

    def close(self):
        self.release.set()
        if self.thread:
            self.shutdown()
            self.thread.join()
        self.server_close()

    @property
    def subjects(self):
        return [body["subject"] for body in self.got]


class MailServer:
    def __init__(self):
        self.held = socket.socket()
        self.held.bind(("127.0.0.1", 0))
        self.port = self.held.getsockname()[1]
        self.got, self.answer, self.controller = [], None, None

    def up(self):
        self.held.close()
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=30)
        self.controller.start()
        return self

    def close(self):
        self.held.close()
        if self.controller:
            self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.answer or "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.got.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
        return "250 OK"
