"""Which tables there are, and how a player finds one, opens one or returns to one."""
