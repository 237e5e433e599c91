"""The board's controls: the turn's buttons, chat, notes and the menu."""
