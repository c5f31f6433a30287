"""One POST to a checked address. The bare client follows no redirect and reads no proxy setting."""

import json
import re
import socket
import ssl
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import UTC, timedelta
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException

from django.conf import settings
from django.utils import timezone
from pydantic import JsonValue

from eia_campaign.schedule.notices.failures import Undelivered
from eia_campaign.schedule.notices.guard import Resolver, Target, checked_addresses, look_up

SECONDS_TO_CONNECT = 4
SECONDS_TO_ANSWER = 8.0
LONGEST_WAIT = timedelta(days=1)
HEADERS = {"Content-Type": "application/json", "User-Agent": "EiA-Campaign"}


def post(url: str, body: JsonValue, resolve: Resolver = look_up) -> None:
    target = Target.of(url)
    addresses = checked_addresses(target, resolve, allow_private=settings.ALLOW_PRIVATE_WEBHOOKS)
    try:
        status, retry_after = _exchange(target, addresses, json.dumps(body).encode())
    except ssl.SSLCertVerificationError:
        raise Undelivered("The receiver's certificate is not valid.") from None
    except (OSError, HTTPException):
        raise Undelivered("The receiver did not answer.") from None
    if status == 429:
        raise Undelivered("The receiver asked for fewer messages (429).", wait=wait_asked(retry_after))
    if status >= 500 or status in (408, 425):
        raise Undelivered(f"The receiver is in trouble ({status}).", wait=wait_asked(retry_after))
    if status in (401, 403, 404, 410):
        raise Undelivered(f"The receiver knows no such webhook ({status}). Was it deleted?", final=True)
    if 300 <= status < 400:
        raise Undelivered(f"The receiver points to another address ({status}), which is not followed.", final=True)
    if not 200 <= status < 300:
        raise Undelivered(f"The receiver refused the message ({status}).", final=True)


def wait_asked(retry_after: str) -> timedelta:
    """Reads a Retry-After header, which gives seconds or a date."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after.strip()):
        return timedelta(seconds=min(float(retry_after), LONGEST_WAIT.total_seconds()))
    try:
        until = parsedate_to_datetime(retry_after)
    except (ValueError, OverflowError):
        return timedelta()
    wait = until.replace(tzinfo=until.tzinfo or UTC) - timezone.now()
    return max(timedelta(), min(wait, LONGEST_WAIT))


def _exchange(target: Target, addresses: Sequence[str], body: bytes) -> tuple[int, str]:
    """Posts the body, and answers the response's status and its Retry-After header."""
    with (
        _connect(addresses, target.port) as connection,
        _cut_off_in_time(connection),
        closing(HTTPConnection(target.host, target.port)) as client,
    ):
        connection.settimeout(SECONDS_TO_ANSWER)
        client.sock = connection
        if target.secure:
            client.default_port = 443  # or the Host header would name the port
            client.sock = ssl.create_default_context().wrap_socket(connection, server_hostname=target.host)
        client.request("POST", target.path, body, HEADERS)
        with client.getresponse() as response:
            return response.status, response.getheader("Retry-After", "")


def _connect(addresses: Sequence[str], port: int) -> socket.socket:
    """Connects to the first address, or else to one other.

    The second try prefers the other kind of address, since many hosts have no route for IPv6.
    """
    first, *others = addresses
    try:
        return socket.create_connection((first, port), SECONDS_TO_CONNECT)
    except OSError:
        if not others:
            raise
    of_other_kind = [other for other in others if (":" in other) != (":" in first)]
    second = (of_other_kind or others)[0]
    return socket.create_connection((second, port), SECONDS_TO_CONNECT)


@contextmanager
def _cut_off_in_time(connection: socket.socket) -> Iterator[None]:
    """Shuts the connection when its time is up.

    A socket's timeout starts again with each byte, so a receiver that dribbles could hold it for ever.
    """
    with connection.dup() as handle:

        def cut() -> None:
            with suppress(OSError):
                handle.shutdown(socket.SHUT_RDWR)

        timer = threading.Timer(SECONDS_TO_ANSWER, cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
