"""The board's panels: the forecasts with the turn's buttons, and notes."""
