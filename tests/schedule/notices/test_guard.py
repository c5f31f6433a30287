"""The guard is given its answers, so nothing here looks up a name or connects to anything."""

from ipaddress import IPv6Address, ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from eia_campaign.schedule.notices.failures import Undelivered
from eia_campaign.schedule.notices.guard import Target, checked_addresses, is_public

TARGET = Target.of("https://hooks.example.org/eia")
PUBLIC = ["93.184.216.34", "172.32.0.1", "2606:2800:220:1::1", "::ffff:93.184.216.34", "64:ff9b::5db8:d822"]
PRIVATE = [
    *("127.0.0.1", "0.0.0.0", "10.1.2.3", "172.31.255.255", "192.168.1.1", "169.254.1.1", "100.64.0.1"),
    *("192.0.0.200", "198.18.0.1", "224.0.0.1", "255.255.255.255"),
    *("::", "::1", "fe80::1%eth0", "fd00::1", "fec0::1", "ff0e::1", "2001:db8::1"),
    *("::ffff:127.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::1", "2001::1"),
]


def check(*addresses, allow_private=False):
    return checked_addresses(TARGET, lambda host, port: list(addresses), allow_private=allow_private)


@pytest.mark.parametrize("address", PUBLIC)
def test_a_public_address_passes(address):
    assert check(address) == [address]


@pytest.mark.parametrize("address", PRIVATE)
def test_one_private_address_refuses_the_name_unless_the_host_allows_it(address):
    with pytest.raises(Undelivered, match="private network") as refusal:
        check(PUBLIC[0], address)

    assert refusal.value.final
    assert check(address, allow_private=True) == [address]


@given(st.sampled_from(["10.0.0.0/8", "127.0.0.0/8", "192.168.0.0/16"]).flatmap(lambda n: st.ip_addresses(network=n)))
def test_no_ipv6_wrapping_makes_a_private_address_public(address):
    number = int(address)
    wrapped = [number, 0xFFFF << 32 | number, 0x64FF9B << 96 | number, 0x2002 << 112 | number << 80]

    assert not any(is_public(each) for each in [ip_address(address), *map(IPv6Address, wrapped)])


def test_a_name_that_is_not_found_is_tried_again():
    def unknown(host, port):
        raise OSError

    with pytest.raises(Undelivered, match="could not be found") as failure:
        checked_addresses(TARGET, unknown, allow_private=False)

    assert not failure.value.final


@pytest.mark.parametrize(
    "url", ["", "example.org", "file:///x", "https://", "https://a:b@c.org/", "https://a.org:x/", "https://a.org/\r\nB"]
)
def test_only_a_plain_web_address_is_a_target(url):
    with pytest.raises(ValueError, match="address"):
        Target.of(url)
