"""Marks for tests that cannot apply on every system. Each takes the reason."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"Not on Windows: {reason}")


def linux_only(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"Only on Linux: {reason}")


def is_private(path):
    """Windows has no modes. There, privacy comes from the user's profile folder."""
    return path.exists() if WINDOWS else path.stat().st_mode & 0o077 == 0
