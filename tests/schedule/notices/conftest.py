from contextlib import closing

import pytest
from django.core.mail.utils import DNS_NAME

from tests.schedule.notices.receivers import Hook, MailServer


@pytest.fixture
def hook(settings):
    settings.ALLOW_PRIVATE_WEBHOOKS = True
    with closing(Hook()) as hook:
        yield hook


@pytest.fixture
def smtp(settings, monkeypatch):
    monkeypatch.setattr(DNS_NAME, "_fqdn", "localhost", raising=False)  # or Django would look up this machine's name
    with closing(MailServer()) as server:
        settings.EMAIL_URL = f"smtp://127.0.0.1:{server.port}"
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        yield server
