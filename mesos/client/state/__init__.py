"""What a client knows, kept up to date from the messages that it receives."""
