"""The text client.

A `Shell` runs typed commands (`moves`, `looking`, `seating`, `general`) and shows their answers on
an `IConsole`: either `terminal`, a full screen that `screen` and `board` lay out, or `plain`,
lines for scripts and screen readers. `conversation` takes a player from sign-in to goodbye.
"""
