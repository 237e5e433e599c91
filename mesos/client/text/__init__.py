"""The text client.

A `Shell` runs typed commands (`moves`, `looking`, `seating`, `general`) and shows their answers on
an `IConsole`: either `terminal`, a full screen that `screen` and `board` lay out, or `plain`,
lines for scripts and screen readers. `conversation` takes a player from sign-in to goodbye.
`replay` and `stepper` show saved matches.
"""

import os
import sys


def has_full_screen() -> bool:
    """Whether a person sits at a terminal that can be drawn on."""
    return sys.stdin.isatty() and sys.stdout.isatty() and os.getenv("TERM") != "dumb"
