"""A web server that can face strangers. It knows nothing of the game."""
