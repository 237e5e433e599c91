"""The game itself in words: cards, the log, forecasts, previews, hints and the guide."""
