"""The game and the table in plain words, as every client says them."""
