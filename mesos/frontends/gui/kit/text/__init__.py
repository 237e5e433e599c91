"""Fonts, and lines of text with icons in them."""
