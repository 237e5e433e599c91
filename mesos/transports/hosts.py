"""What the text of a host says about it."""

from ipaddress import IPv6Address, ip_address


def ip_version(host: str) -> int | None:
    """4 or 6, or None for a name."""
    try:
        return ip_address(host).version
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    """Judged by the text alone: a name server must not be able to turn TLS off."""
    if not ip_version(host):
        return host == "localhost"
    address = ip_address(host)
    mapped = address.ipv4_mapped if isinstance(address, IPv6Address) else None
    return (mapped or address).is_loopback
