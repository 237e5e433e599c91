"""Painting the board. Nothing here takes input."""
