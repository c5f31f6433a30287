"""Over real TLS to a receiver on loopback. The names are made up, and only the test's resolver knows them."""

import socket
import ssl
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from eia_campaign.schedule.notices import webhook
from eia_campaign.schedule.notices.failures import Undelivered


def self_signed(host):
    key = ec.generate_private_key(ec.SECP256R1())
    name, day = x509.Name.from_rfc4514_string(f"CN={host}"), timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, timezone.now() - day, timezone.now() + day)
    certificate = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName(host)]), False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.sign(key, hashes.SHA256()).public_bytes(pem) + secret


@pytest.fixture
def secure(hook, tmp_path, monkeypatch):
    pem = tmp_path / "hook.pem"
    pem.write_bytes(self_signed("hook.test"))
    monkeypatch.setenv("SSL_CERT_FILE", str(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    hook.socket = context.wrap_socket(hook.socket, server_side=True)
    look_up = socket.getaddrinfo

    def numbers_only(host, *rest):
        assert host == "127.0.0.1", "The name was looked up a second time."
        return look_up(host, *rest)

    monkeypatch.setattr(socket, "getaddrinfo", numbers_only)
    return hook.up()


def loopback(host, port):
    return ["127.0.0.1"]


def test_it_connects_to_the_checked_address_under_the_webhooks_name(secure):
    webhook.post(f"https://hook.test:{secure.port}/eia?a=b", {"subject": "News"}, loopback)

    assert (secure.requests, secure.subjects) == ([(f"hook.test:{secure.port}", "/eia?a=b")], ["News"])


def test_a_certificate_for_another_name_is_refused(secure):
    with pytest.raises(Undelivered, match="certificate"):
        webhook.post(f"https://other.test:{secure.port}/", {}, loopback)

    assert secure.requests == []
