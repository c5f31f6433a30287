"""The address at which players reach the site, which is what links and QR codes must carry."""

import ipaddress
import re
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.http import HttpRequest

LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "hyper-v", "virtualbox")


def checked_public_url(url: str) -> str:
    url = url.strip().rstrip("/")
    if url and not re.fullmatch(r"https?://([\w.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", url):
        raise ImproperlyConfigured(f"The public address must look like https://eia.example.org, not “{url}”.")
    return url


def settings_for(public_url: str, hosts: list[str], proxy: str) -> dict[str, object]:
    """The Django settings that follow from a public address."""
    parts = urlsplit(public_url)
    secure = parts.scheme == "https"
    public_host = re.sub(":[0-9]+$", "", parts.netloc)
    return {
        "PUBLIC_URL": public_url,
        "ALLOWED_HOSTS": [*hosts, public_host] if public_url else hosts,
        "CSRF_TRUSTED_ORIGINS": [public_url] if public_url else [],
        "SESSION_COOKIE_SECURE": secure,
        "CSRF_COOKIE_SECURE": secure,
        # Only a trusted proxy can say that a request came by HTTPS. Without one, the redirect would never end.
        "SECURE_SSL_REDIRECT": secure and bool(proxy),
        "SECURE_SSL_HOST": parts.netloc if secure else None,
    }


def network_addresses() -> list[str]:
    """This machine's addresses, those most likely to be the home network's first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS)
        ipv4_addresses = [ipaddress.ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str)]
        for address in ipv4_addresses:
            if not (address.is_loopback or address.is_link_local):
                unlike_home = not str(address).startswith("192.168.")
                found.append((virtual, unlike_home, str(address)))
    return [address for *_, address in sorted(found)]


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    return host in ("localhost", "::1") or host.startswith("127.")


def _last_served() -> Path:
    return Path(settings.DATA_DIR) / "address"


def remember(url: str) -> None:
    """Notes the server's address, so that a command run beside it prints the right links."""
    _last_served().write_text(url)


def site_link(path: str, request: HttpRequest | None = None) -> str:
    if settings.PUBLIC_URL:
        return f"{settings.PUBLIC_URL}{path}"
    if request:
        return request.build_absolute_uri(path)
    if _last_served().exists():
        return f"{_last_served().read_text()}{path}"
    return f"http://127.0.0.1:8000{path}"
