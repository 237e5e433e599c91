"""Adapters that carry messages, at both ends. No game logic."""
