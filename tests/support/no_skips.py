"""A pytest plugin for runs in which every test must take part."""

import os
import sys

import pytest


def pytest_sessionfinish(session):
    """With MESOS_NO_SKIPS=1, a skipped test fails the run on Linux, where all of them apply."""
    if os.environ.get("MESOS_NO_SKIPS") != "1" or sys.platform != "linux":
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    for report in reporter.stats.get("skipped", []):
        reporter.write_line(f"\nMESOS_NO_SKIPS: {report.nodeid}: {report.longrepr[2]}", red=True)
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED
