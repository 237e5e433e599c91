"""The board, the results and the replay viewer."""
