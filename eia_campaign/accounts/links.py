"""Links that are passed on by hand, and so must carry an address that works on someone else's phone."""

from dataclasses import dataclass

import segno
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.encoding import force_bytes
from django.utils.http import urlsafe_base64_encode

from eia_campaign.accounts.models import User
from eia_campaign.hosting.addresses import is_loopback, site_link


@dataclass(frozen=True)
class Link:
    url: str

    @classmethod
    def to(cls, path: str, request: HttpRequest | None = None) -> "Link":
        return cls(site_link(path, request))

    @property
    def only_here(self) -> bool:
        """Tells whether the link works only on the machine that serves the site."""
        return is_loopback(self.url)

    @property
    def qr_code(self) -> str:
        return segno.make(self.url, error="m").svg_data_uri(scale=6, light="#fff")


def reset_link(account: User, request: HttpRequest | None = None) -> Link:
    """Makes a link with which the account sets a new password. It works once, within three days."""
    who = urlsafe_base64_encode(force_bytes(account.pk))
    return Link.to(reverse("accounts:reset", args=[who, default_token_generator.make_token(account)]), request)
