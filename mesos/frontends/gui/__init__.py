"""The graphical client. It draws `Client.model` and calls `Client`'s actions.

window      the real window, polled from the reactor; it draws only when something changed
app         `App`: picks the screen from the model, and holds what all screens share
screen      `Screen`: what the shell asks of each
overlays    toasts and the banner for a lost connection, over any screen
settings    what the player has chosen about motion and sound
screens     everything around a match: title, tables, lobby, rankings, guide, settings
board       a match, its results and its replay
kit         art, text, sounds and widgets
"""
