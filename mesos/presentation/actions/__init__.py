"""Everything that a player can do: when it is offered, what it asks, and what it does."""
