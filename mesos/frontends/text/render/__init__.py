"""The game as styled lines of text."""
