"""`mesos serve` and `twistd mesos`, as a host runs them."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from pytest_twisted import ensureDeferred

from mesos.hosting import admin_client
from tests.support.server_process import FOREGROUND, MESOS, TWISTD
from tests.support.systems import not_on_windows
from tests.transports.peers import until

SERVE = [*MESOS, "serve"]


@contextmanager
def serving(folder, command, **environment):
    """Yields the server's process, a socket to it, and the lines that arrive on that."""
    line = [*command, "--tcp", "0", "--pb", "0", "--web", "0", "--database", "here.db"]
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(line, cwd=folder, env=os.environ | environment, **streams) as server:
        try:
            port = next(
                m[1] for log in server.stdout if (m := re.search(r"lines on .*:(\d+)", log))
            )
            with socket.create_connection(("127.0.0.1", int(port)), 30) as link:
                heard = link.makefile(encoding="utf-8")
                assert json.loads(heard.readline())["type"] == "HELLO"
                yield server, link, heard
        finally:
            server.kill()


@not_on_windows("one process cannot send another a signal")
@pytest.mark.parametrize(
    ("command", "name"),
    [(SERVE, "SIGINT"), ([*TWISTD, *FOREGROUND, "mesos"], "SIGHUP")],
    ids=["serve", "twistd"],
)
def test_a_signal_to_end_gives_a_goodbye_and_a_second_changes_nothing(tmp_path, command, name):
    with serving(tmp_path, command) as (server, _, heard):
        server.send_signal(getattr(signal, name))
        server.send_signal(signal.SIGTERM)
        assert json.loads(heard.readline())["type"] == "SHUTDOWN"
        assert "Traceback" not in server.stdout.read()
        assert server.wait(30) == 0
    assert (tmp_path / "here.db").exists()
    assert not (tmp_path / "here.db.admin").exists()


def test_a_redirected_log_is_utf_8_whatever_the_systems_encoding(tmp_path):
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with serving(tmp_path, SERVE, **ascii_locale) as (server, link, _):
        sign_in = {"type": "AUTHENTICATE", "payload": {"nickname": "Łukasz"}}
        link.sendall(json.dumps(sign_in).encode() + b"\n")
        assert "Łukasz" in next(line for line in server.stdout if "ukasz" in line)


def test_an_unforeseen_fault_at_the_start_ends_the_server(tmp_path):
    broken = "import mesos.cli, mesos.hosting.admin_server as a; del a.AdminServer.open; "
    line = [
        sys.executable,
        "-c",
        f"{broken}mesos.cli.main()",
        "serve",
        "--tcp=0",
        "--pb=0",
        "--web=0",
    ]
    done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "AttributeError" in done.stderr) == (1, True)


@not_on_windows("twistd is no daemon there")
@ensureDeferred
async def test_a_daemon_keeps_relative_paths_where_they_were_typed(tmp_path):
    (tmp_path / "run").mkdir()
    line = [
        *TWISTD,
        "--rundir",
        "run",
        "mesos",
        "--tcp",
        "0",
        "--pb=unix:pb",
        "--web=0",
        "--database=a.db",
    ]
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
        ([*TWISTD, *FOREGROUND, "mesos"], "--database=.", "is not a file"),
    ],
    ids=["serve", "daemon", "foreground"],
)
def test_a_failed_start_is_one_line(tmp_path, command, fault, problem):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        line = [*command, "--tcp=0", "--pb=0", "--web=0", fault.format(port=taken.getsockname()[1])]
        done = subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    [said] = (done.stdout + done.stderr).splitlines()
    assert (done.returncode, problem in said) == (1, True)
    assert not (tmp_path / "twistd.pid").exists()
