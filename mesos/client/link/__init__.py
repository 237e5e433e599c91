"""The link to a server: one connection, and staying signed in across many."""
