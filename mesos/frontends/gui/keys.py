"""The game's keys, and making them work under every keyboard layout."""

from collections.abc import Iterable

import pygame
from fontTools.unicodedata import script

from mesos.presentation.actions.model import Action
from mesos.presentation.message import Message, msg

ENTER, ESCAPE, SPACE = (
    msg("Enter", context="key"),
    msg("Esc", context="key"),
    msg("Space", context="key"),
)

ACTION_KEYS = {
    "guide": pygame.K_F1,
    "settings": pygame.K_F2,
    "ranking": pygame.K_F3,
    "next": pygame.K_F4,
    "reconnect": pygame.K_F5,
    "hint": pygame.K_h,
    "pass": pygame.K_p,
    "undo": pygame.K_u,
    "dismiss": pygame.K_k,
    "cancel": pygame.K_ESCAPE,
    "confirm": pygame.K_RETURN,
    "follow": pygame.K_RETURN,
    "results": pygame.K_r,
    "next-mistake": pygame.K_x,
    "step-back": pygame.K_LEFT,
    "step": pygame.K_RIGHT,
    "round-back": pygame.K_PAGEUP,
    "round": pygame.K_PAGEDOWN,
    "previous": pygame.K_PAGEUP,
    "more": pygame.K_PAGEDOWN,
}
"""By an action's id. The function keys work on any screen, and the others on the action's own."""
FUNCTION_KEYS = range(pygame.K_F1, pygame.K_F12 + 1)
_NAMES: dict[int, Message | str] = {
    pygame.K_ESCAPE: ESCAPE,
    pygame.K_RETURN: ENTER,
    pygame.K_LEFT: "←",
    pygame.K_RIGHT: "→",
    pygame.K_PAGEUP: "PgUp",
    pygame.K_PAGEDOWN: "PgDn",
}

KEY_CHART: tuple[tuple[Message | str, Message], ...] = (
    ("A–G", msg("Choose that tile")),
    (msg("Arrows, Tab"), msg("Move between cards, tiles and buttons")),
    (ENTER, msg("Choose, confirm, or follow the hint")),
    ("U, Backspace", msg("Undo a choice")),
    (ESCAPE, msg("Go back, clear your choices, or open the menu")),
    ("P", msg("Pass")),
    ("H", msg("Hint, where hints are on")),
    (SPACE, msg("Skip the animations that are waiting")),
    ("1–5", msg("Show that player's tribe")),
    ("S, L, N", msg("Score sheet, ledger, what is still to come")),
    ("T", msg("Chat")),
    ("K", msg("Close a tip or a hint")),
    ("M", msg("Menu")),
    ("F1, F2, F3", msg("How to play, settings, rankings")),
    ("F4", msg("The next match that waits for you")),
    ("F5", msg("Reconnect now")),
    ("F11", msg("Full screen")),
)

_LETTERS = {pygame.KSCAN_A + n: pygame.K_a + n for n in range(26)}
_DIGITS = {pygame.KSCAN_1 + n: pygame.K_1 + n for n in range(9)}
_LAST_CHARACTER = 0x10FFFF
_LATIN_AND_PUNCTUATION = ("Latn", "Zyyy")


def with_key(words: Message, key: Message | str | int) -> Message:
    """`key` is a name, or one of pygame's codes."""
    if isinstance(key, int):
        key = _NAMES.get(key) or pygame.key.name(key).upper()
    return msg("{words} ({key})", words=words, key=key)


def action_for(key: int | None, actions: Iterable[Action]) -> Action | None:
    return next((each for each in actions if key and ACTION_KEYS.get(each.id) == key), None)


def shortcut_key(key: int, scancode: int) -> int:
    """The key that a press stands for, given what the layout calls it and where it is.

    A layout with Latin letters is believed, wherever it puts them. Under any other, such as
    Russian or Greek, a key means the letter that a US keyboard has there. The digits always go by
    position, since French and Czech layouts need Shift for them.
    """
    if scancode in _DIGITS:
        return _DIGITS[scancode]
    if key > _LAST_CHARACTER or (key and script(chr(key)) in _LATIN_AND_PUNCTUATION):
        return key
    return _LETTERS.get(scancode, key)
