"""Makes the game's keys work under every keyboard layout."""

import pygame
from fontTools.unicodedata import script

_LETTERS = {pygame.KSCAN_A + n: pygame.K_a + n for n in range(26)}
_DIGITS = {pygame.KSCAN_1 + n: pygame.K_1 + n for n in range(9)}
_LAST_CHARACTER = 0x10FFFF
_LATIN_AND_PUNCTUATION = ("Latn", "Zyyy")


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
