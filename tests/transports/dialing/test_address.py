from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mesos.protocol.link_faults import DialError
from mesos.transports.dialing.address import invitation_url, link_url, parse_invitation
from mesos.transports.dialing.dialer import make_dialer


@pytest.mark.parametrize(
    ("typed", "transport", "address", "tls"),
    [
        ("localhost", "tcp", "localhost:7460", False),
        ("  LocalHost. ", " PB ", "localhost:7461", False),
        ("", "tcp", "localhost:7460", False),
        (":9000", "tcp", "localhost:9000", False),
        ("127.0.0.2 : 9000", "pb", "127.0.0.2:9000", False),
        ("::1", "tcp", "[::1]:7460", False),
        ("[0:0::1]:9000", "tcp", "[::1]:9000", False),
        ("192.168.1.20", "tcp", "192.168.1.20:7462", True),
        ("Example.ORG", "pb", "example.org:7463", True),
        ("localhost.example.org", "tcp", "localhost.example.org:7462", True),
        ("[2001:DB8::7]", "tcp", "[2001:db8::7]:7462", True),
        ("2001:db8::7:80", "tcp", "[2001:db8::7:80]:7462", True),
        ("http://192.168.1.20/", "tcp", "192.168.1.20:7462", True),
        ("HTTP://localhost:7460", "tcp", "localhost:7460", False),
        ("\u200eexample.org:9000/\xa0", "tcp", "example.org:9000", True),
        ("Bücher.example:1", "tcp", "xn--bcher-kva.example:1", True),
    ],
)
def test_an_address_as_people_type_it(typed, transport, address, tls):
    dialer = make_dialer(None, typed, transport)
    assert (str(dialer.address), dialer.tls) == (address, tls)


def test_plaintext_means_the_clear_ports():
    dialer = make_dialer(None, "example.org", "pb", plaintext=True)
    assert (dialer.host, dialer.address.port, dialer.tls) == ("example.org", 7461, False)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7460", "only a port"),
        ("host:", "A port is"),
        ("host:0", "A port is"),
        ("host:65536", "A port is"),
        ("host:http", "A port is"),
        ("my host", "not an address"),
        ("ftp://example.org", "not an address"),
        ("https:///t/CDFGH", "not an address"),
        ("https://ada@example.org", "not an address"),
        ("192.168.1", "not an address"),
        ("192.168.1.300", "not an address"),
        ("[::1", "A port is|not an address"),
        ("[]", "not an address"),
        ("a..b", "not an address"),
        ("\x1b[2J", "not an address"),
    ],
)
def test_a_bad_address_names_its_fault(typed, cause):
    with pytest.raises(DialError, match=cause) as raised:
        make_dialer(None, typed, "tcp")
    assert str(raised.value).isprintable()


def test_an_unknown_transport():
    with pytest.raises(DialError, match="tcp or pb"):
        make_dialer(None, "localhost", "udp")


@pytest.mark.parametrize(
    ("pasted", "address", "table", "key"),
    [
        ("http://192.168.1.5:7470/t/CDFGH", "http://192.168.1.5:7470", "CDFGH", None),
        ("192.168.1.5:7470", "http://192.168.1.5:7470", None, None),
        ("192.168.1.5:9000/t/cdfgh/", "http://192.168.1.5:9000", "CDFGH", None),
        ("http://[fd00::2]:9000/", "http://[fd00::2]:9000", None, None),
        ("http://club.lan/t/CDFGH", "http://club.lan:80", "CDFGH", None),
        ("Club.example/mesos/?key=a-_B", "https://club.example/mesos", None, "a-_B"),
        ("Come! <https://club.example:443/t/CDFGH?key=K>.", "https://club.example", "CDFGH", "K"),
        ("(see https://club.example/a/t/CDFGH).", "https://club.example/a", "CDFGH", None),
        ("https://club.example/città", "https://club.example/citt%C3%A0", None, None),
    ],
)
def test_an_invitation_as_people_paste_it(pasted, address, table, key):
    invitation = parse_invitation(pasted)
    assert (invitation.address, invitation.table, invitation.key) == (address, table, key)
    assert parse_invitation(address).server == invitation.server
    assert parse_invitation(invitation_url(address, table, key)) == invitation


def test_a_devices_link_carries_its_code_and_nickname():
    link = parse_invitation(link_url("https://club.example/mesos", "c0de", "Ada & Bo"))
    assert link.address == "https://club.example/mesos"
    assert (link.link_code, link.nickname) == ("c0de", "Ada & Bo")


@given(st.text(st.sampled_from(list("ht:/?#.[]1aé \n\ud800")), max_size=12), st.booleans())
def test_no_text_raises_anything_but_a_dial_error(text, as_link):
    with suppress(DialError):
        assert parse_invitation("https://a" + text if as_link else text).address.isascii()
