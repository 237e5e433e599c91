"""Perspective Broker, at both ends."""
