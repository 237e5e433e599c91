"""SQLite: identities, matches, moves and rankings."""
