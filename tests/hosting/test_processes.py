"""`mesos serve` and `twistd mesos`, as a host runs them."""

import json
import os
import re
import signal
import socket
import subprocess
import sys

import pytest
from pytest_twisted import ensureDeferred

from mesos.hosting import admin_client
from tests.transports.peers import until

SERVE = [sys.executable, "-m", "mesos", "serve"]
TWISTD = [sys.executable, "-c", "from twisted.scripts.twistd import run; run()"]


def test_serve_tells_its_port_and_says_goodbye_on_ctrl_c(tmp_path):
    line = [*SERVE, "--tcp", "0", "--pb", "0", "--database", "here.db"]
    with subprocess.Popen(line, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            port = next(
                m[1] for log in server.stdout if (m := re.search(r"lines on .*:(\d+)", log))
            )
            with socket.create_connection(("127.0.0.1", int(port)), 30) as link:
                heard = link.makefile()
                assert json.loads(heard.readline())["type"] == "HELLO"
                server.send_signal(signal.SIGINT)
                assert json.loads(heard.readline())["type"] == "SHUTDOWN"
            assert server.wait(30) == 0
        finally:
            server.kill()
    assert (tmp_path / "here.db").exists()


@ensureDeferred
async def test_a_daemon_keeps_relative_paths_where_they_were_typed(tmp_path):
    (tmp_path / "run").mkdir()
    line = [*TWISTD, "--rundir", "run", "mesos", "--tcp", "0", "--pb", "unix:pb", "--database=a.db"]
    subprocess.run(line, cwd=tmp_path, check=True, timeout=60)
    pidfile = tmp_path / "twistd.pid"
    try:
        admin_client.ask(tmp_path / "a.db", "backup", str(tmp_path / "copy.db"))
    finally:
        os.kill(int(pidfile.read_text()), signal.SIGTERM)
    await until(lambda: not pidfile.exists())
    log = (tmp_path / "twistd.log").read_text()
    assert "Unfinished matches are kept" in log
    assert "Traceback" not in log
    assert (tmp_path / "copy.db").exists()


@pytest.mark.parametrize(
    ("command", "fault", "problem"),
    [
        (SERVE, "--pb={port}", "already in use"),
        ([*TWISTD, "mesos"], "--pb={port}", "already in use"),
        ([*TWISTD, "--nodaemon", "mesos"], "--database=.", "is not a file"),
    ],
    ids=["serve", "daemon", "foreground"],
)
def test_a_failed_start_is_one_line(tmp_path, command, fault, problem):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = [*command, "--tcp=0", "--pb=0", fault.format(port=taken.getsockname()[1])]
        done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    [said] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, problem in said) == (1, True)
    assert not (tmp_path / "twistd.pid").exists()
