"""What each screen shows, as values that a front end only has to draw."""
