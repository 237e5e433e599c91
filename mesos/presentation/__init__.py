"""What a player sees, may do and reads, decided once for every front end."""
