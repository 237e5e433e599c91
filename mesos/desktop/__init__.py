"""What a client may do on the player's own machine: keep files, dial, and run a server."""
