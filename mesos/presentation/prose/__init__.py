"""Screens and answers as paragraphs and tables, for a player who reads or listens, and types."""
