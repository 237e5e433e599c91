"""The board's panels: the forecasts with the turn's buttons, notes, and the score sheet."""
