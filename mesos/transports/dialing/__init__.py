"""How a client reaches a server: addresses, sockets and certificates."""
