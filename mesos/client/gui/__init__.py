"""The graphical client."""
