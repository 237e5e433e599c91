"""What crosses the wire: messages, error codes, limits and the one codec."""
