"""Where the player reads and types: a full screen, or plain lines."""
