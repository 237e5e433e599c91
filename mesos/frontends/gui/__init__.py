"""The graphical client. It draws a `Presenter`'s views, and passes on what the player chooses.

window      the real window, polled from the reactor; it draws only when something changed
app         keeps a screen for the presenter's home and one for its open page
screens     everything around a match: title, tables, lobby, rankings, guide, settings
board       a match, its results and its replay
screen      what the app asks of each screen
shell       what all screens share: performing an action, dialogs, notices and the chat
kit         art, text, sounds and widgets
"""
