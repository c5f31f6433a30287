import functools
import socket
from typing import Any
from urllib.parse import urlsplit
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, CommandParser
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from eia_campaign.accounts.models import HostLink
from eia_campaign.hosting import addresses, memory
from eia_campaign.hosting.database import DatabaseCommand
from eia_campaign.hosting.serving import mark_as_serving
from eia_campaign.ledger.keys import WRONG_KEY, key_fits
from eia_campaign.schedule.sweep import sweep_in_the_background
from eia_campaign.web.game_master.sample import sample_for_the_host

EVERY_ADDRESS = ("0.0.0.0", "::")
LARGEST_BODY = 128 * 1024 * 1024  # past this the server hangs up; below it the site explains its own limit


def _name_in_a_url(host: str) -> str:
    """What this computer calls a server that listens on that address."""
    if host in EVERY_ADDRESS:
        return "127.0.0.1"
    return f"[{host}]" if ":" in host else host


class Command(DatabaseCommand):
    help = "Serves the site, on this computer alone unless you share it."
    runs_checks = True

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", help="The address to listen on. The default is 127.0.0.1.")
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--share", action="store_true", help="Let phones on the local network reach it.")
        parser.add_argument("--public-url", default="", help="The address that links and QR codes carry.")
        parser.add_argument("--demo", action="store_true", help="Add a sample campaign, some years in.")

    def handle(
        self,
        *args: Any,
        host: str | None,
        port: int,
        share: bool,
        public_url: str,
        demo: bool,
        **options: Any,
    ) -> None:
        if not host:
            host = EVERY_ADDRESS[0] if share else "127.0.0.1"
        if not 0 <= port <= 65535:
            raise CommandError("A port is a number from 0 to 65535.")
        if demo:
            sample_for_the_host()
        self.mark = mark_as_serving()
        memory.share_one_heap()
        site = functools.cache(get_wsgi_application)  # made once the addresses are known, which need the port
        server = self._bind(lambda environ, respond: site()(environ, respond), host, port)
        here = self.adopt_addresses(host, server.effective_port, public_url)
        site()
        memory.freeze_the_code()
        self._announce(here, demo)
        if not settings.CELERY_BROKER_URL:
            sweep_in_the_background()
        server.run()

    def _bind(self, site: WSGIApplication, host: str, port: int) -> Any:
        proxy: dict[str, Any] = {}
        if settings.TRUSTED_PROXY:
            proxy = {
                "trusted_proxy": settings.TRUSTED_PROXY,
                "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
            }
        try:
            return create_server(
                site,
                host="127.0.0.1" if host == "localhost" else host,
                port=port,
                threads=8,
                max_request_body_size=LARGEST_BODY,
                **proxy,
            )
        except (OSError, ValueError, OverflowError) as error:
            raise CommandError(f"Cannot listen on {host}, port {port}: {error}. Try another --port.") from None

    def adopt_addresses(self, host: str, port: int, public_url: str) -> str:
        """Tells the site what it is called, which the settings cannot know. Answers this computer's address."""
        everywhere = host in EVERY_ADDRESS
        name = _name_in_a_url(host)
        network = addresses.network_addresses() if everywhere else []
        try:
            url = addresses.checked_public_url(public_url) or settings.PUBLIC_URL
        except ImproperlyConfigured as error:
            raise CommandError(error) from None
        here = f"http://{name}:{port}"
        if network and not url:
            url = f"http://{network[0]}:{port}"
        machine = [socket.gethostname(), f"{socket.gethostname()}.local"] if everywhere else []
        hosts = [*settings.ALLOWED_HOSTS, name, *network, *machine]
        for setting, value in addresses.settings_for(url, hosts, settings.TRUSTED_PROXY).items():
            setattr(settings, setting, value)
        addresses.remember(url or here)
        return here

    def _announce(self, here: str, demo: bool) -> None:
        say = self.stdout.write
        say(f"EiA Campaign is running at {here}/")
        say(f"Its data is in {settings.DATA_DIR}.")
        if settings.PUBLIC_URL:
            say(f"Players reach it at {settings.PUBLIC_URL}/")
        elif addresses.is_loopback(here):
            say("Only this computer can reach it. Add --share to let in phones on your network.")
        if link := HostLink.if_needed():
            site = settings.PUBLIC_URL if urlsplit(settings.PUBLIC_URL).scheme == "https" else here
            say(f"\nOpen this link to create your account. It works once:\n\n    {site}{link.get_absolute_url()}\n\n")
        if not key_fits():
            say(f"Warning: {WRONG_KEY}")
        if settings.CELERY_BROKER_URL:
            say("REDIS_URL is set, so deadlines and notices are left to Celery's workers and beat.")
        if demo:
            say("The sample campaign is on the host's front page.")
        say("Ctrl+C stops it.")
        self.stdout.flush()
