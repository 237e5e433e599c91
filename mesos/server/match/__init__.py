"""The phases of a match: playing it, and watching it."""
