"""Keeps webhooks off private networks, where the site could reach what the person who gave the address cannot."""

import re
import socket
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from eia_campaign.schedule.notices.failures import Undelivered

Resolver = Callable[[str, int], Sequence[str]]

PRIVATE = "That address is on a private network, which this site's host has not allowed."
NAT64 = ip_network("64:ff9b::/96")
GLOBAL_UNICAST = ip_network("2000::/3")
# Older Pythons call parts of these global.
SPECIAL = [ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")]


@dataclass(frozen=True)
class Target:
    """A webhook's address, taken apart."""

    secure: bool
    host: str
    port: int
    path: str

    @classmethod
    def of(cls, url: str) -> "Target":
        fault = ValueError("Paste the webhook's whole address, which starts with https:// and has no spaces.")
        try:
            parts = urlsplit(url)
            port = parts.port
            host = parts.hostname or ""
            host.encode("idna")
        except ValueError:
            raise fault from None
        if parts.scheme not in ("http", "https") or not host or port == 0 or not re.fullmatch(r"[!-~]+", url):
            raise fault
        if "@" in parts.netloc:
            raise ValueError("A webhook's address cannot hold a name and password.")
        secure = parts.scheme == "https"
        default_port = 443 if secure else 80
        path = parts.path or "/"
        if parts.query:
            path += f"?{parts.query}"
        return cls(secure, host, port or default_port, path)

    @property
    def plainly_private(self) -> bool:
        """Tells whether the host is private, as far as can be told without a look-up."""
        try:
            return not is_public(ip_address(self.host))
        except ValueError:
            return self.host.rstrip(".").rpartition(".")[2] in ("localhost", "local", "internal")


def is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in each for each in SPECIAL)


def look_up(host: str, port: int) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]


def checked_addresses(target: Target, resolve: Resolver, *, allow_private: bool) -> Sequence[str]:
    """Looks up the target's addresses, and refuses it if any is private and that is not allowed.

    The caller connects to these and never to the name, whose next look-up could answer differently.
    """
    try:
        addresses = resolve(target.host, target.port)
    except OSError:
        addresses = []
    if not addresses:
        raise Undelivered("The receiver's name could not be found.")
    if not allow_private and not all(is_public(ip_address(each)) for each in addresses):
        raise Undelivered(PRIVATE, final=True)
    return addresses
