"""Connections, sign-in, and routing each command to the phase that its player is in."""
