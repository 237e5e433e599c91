"""Marks for tests that cannot apply on every system. Each takes the reason."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


def not_on_windows(reason):
    return pytest.mark.skipif(WINDOWS, reason=f"Not on Windows: {reason}")


def linux_only(reason):
    return pytest.mark.skipif(sys.platform != "linux", reason=f"Only on Linux: {reason}")
