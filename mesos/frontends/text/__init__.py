"""The text client.

A `Shell` runs typed `commands`, and shows their answers on one of the `consoles`. `main_loop` takes
a player from sign-in to goodbye.
"""

import os
import sys


def has_full_screen() -> bool:
    """Whether a person sits at a terminal that can be drawn on."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.getenv("TERM") != "dumb"
