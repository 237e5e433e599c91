"""The commands that a player types."""
