import json

import pytest
from click.testing import CliRunner
from pytest_twisted import ensureDeferred
from twisted.internet.threads import deferToThread

from mesos.cli import main
from mesos.hosting.admin_client import admin_file_path
from tests.hosting.guests import Guest
from tests.support.systems import is_private, not_on_windows
from tests.transports.peers import StockLines, endpoint_for, until


def admin(service, *arguments):
    line = ["admin", *map(str, arguments), "--database", str(service.settings.database)]
    return deferToThread(CliRunner().invoke, main, line)


@not_on_windows("a path there has at most 260 characters")
@ensureDeferred
async def test_status_with_a_long_database_path(host, tmp_path):
    service = host(database=tmp_path.joinpath(*["a long name" * 5] * 6, "server.db"))
    await Guest.of(service, nickname="Ada")
    facts = json.loads((await admin(service, "status", "--json")).output)
    assert (facts["connections"], facts["players"], facts["ports"]) == (1, 1, service.ports)
    assert "Connections       1 of" in (await admin(service, "status")).output


@ensureDeferred
async def test_a_backup_can_be_served_and_overwrites_nothing(host, tmp_path, monkeypatch):
    service = host()
    monkeypatch.chdir(tmp_path)
    assert (await admin(service, "backup", "copy.db")).exit_code == 0
    again = await admin(service, "backup", "copy.db")
    assert (again.exit_code, "already exists" in again.output) == (1, True)
    guests = [await Guest.of(each) for each in (service, host(database=tmp_path / "copy.db"))]
    assert await guests[0].hear("HELLO") == await guests[1].hear("HELLO")


@ensureDeferred
async def test_freeing_a_seated_nickname_and_closing_its_match(host):
    service = host()
    ada, bo = [await Guest.of(service, nickname=name) for name in ("Ada Lee", "Bo")]
    ada.send("CREATE_LOBBY", players=2)
    bo.send("JOIN_LOBBY", lobby=(await ada.hear("LOBBY"))["lobby"])
    await bo.hear("LOBBY")
    ada.send("START_LOBBY")
    match = (await ada.hear("GAME_STARTED"))["match"]
    code = (await admin(service, "free-nickname", "ada", "LEE")).stdout.split()[-1]
    back = await Guest.of(service, nickname="Ada Lee", token=code)
    assert (await back.hear("GAME_STARTED"))["match"] == match
    assert (await admin(service, "close-match", match)).exit_code == 0
    assert (await bo.hear("GAME_OVER"))["ending"] == "abandoned"
    assert "has ended" in (await admin(service, "close-match", match)).output
    assert "Nobody holds" in (await admin(service, "free-nickname", "Cy")).output


@pytest.mark.parametrize(
    "line", [b'{"secret": "guess", "command": "status"}', b'{"secret": "\\u00e9"}', b"[]", b"\xff"]
)
@ensureDeferred
async def test_only_one_who_can_read_the_ticket_is_answered(host, line):
    admin_file = admin_file_path(host().settings.database)
    assert is_private(admin_file)
    stranger = StockLines()
    await stranger.open(endpoint_for(json.loads(admin_file.read_bytes())["port"]))
    stranger.send(line)
    await until(lambda: stranger.gone)
    assert json.loads(stranger.messages[1]) == {
        "error": "Only the user who runs the server may ask."
    }


@ensureDeferred
async def test_with_no_server_or_a_stale_ticket_it_says_so(host, tmp_path):
    service, other = host(), host(database=tmp_path / "other.db")
    admin_file = admin_file_path(service.settings.database)
    stale = json.loads(admin_file.read_bytes())
    await service.stopService()
    assert not admin_file.exists()
    answers = [await admin(service, "status")]
    admin_file.write_text(json.dumps(stale | {"port": other.ports["tcp"]}))
    answers.append(await admin(service, "status"))
    assert [(a.exit_code, "No server is running" in a.output) for a in answers] == [(1, True)] * 2
