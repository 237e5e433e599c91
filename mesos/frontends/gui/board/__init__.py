"""The board, the results and the replay viewer."""

from mesos.frontends.gui.board.match import MatchScreen
from mesos.frontends.gui.board.replay import ReplayScreen

KEYS = (
    ("A to G", "Place your totem on that tile"),
    ("Arrows, Tab", "Move between cards, tiles and buttons"),
    ("Enter", "Choose, or confirm your picks"),
    ("U, Backspace", "Undo a pick"),
    ("Esc", "Go back, abandon picks, or open the menu"),
    ("P", "Pass"),
    ("H", "Hint, in a practice match"),
    ("Space", "Skip the animations that are waiting"),
    ("1 to 5", "Show that player's tribe"),
    ("S, L, N", "Score sheet, ledger, what is still to come"),
    ("T", "Chat"),
    ("K", "Close a tip or a hint"),
    ("M", "Menu"),
)

__all__ = ["KEYS", "MatchScreen", "ReplayScreen"]
