import pytest

from mesos.protocol.interfaces import DialError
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
        ("https://example.org", "not an address"),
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
