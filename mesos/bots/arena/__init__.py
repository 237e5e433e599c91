"""Bots against bots: who takes part, the games, and the tally."""
