"""Carrying an identity to another machine."""

from shutil import rmtree

import pytest
from click.testing import CliRunner

from mesos.cli import main
from mesos.cli.commands import identity
from mesos.desktop.tokens import Identity, Tokens
from mesos.transports.dialing.dialer import make_dialer

SERVER, TOKEN = "ab" * 16, "c0" * 20
CODE = f"{SERVER}:{TOKEN}"


def import_code(code, address="example.org"):
    return CliRunner().invoke(main, ["identity", address, "--nickname", "Ada", "--import", code])


@pytest.mark.parametrize("pasted", [f"{CODE}.", f"“{CODE}”,", CODE.upper(), f"{SERVER}:\n {TOKEN}"])
def test_a_code_is_taken_as_people_paste_it(pasted):
    assert import_code(pasted).exit_code == 0
    assert Tokens().find("example.org", SERVER, "Ada") == TOKEN


@pytest.mark.parametrize("pasted", [CODE[:-1], f"{CODE}0", TOKEN, CODE.replace("0", "O")])
def test_a_damaged_code_is_refused_at_once(pasted):
    assert "32 characters, a colon and 40 more" in import_code(pasted).output
    assert Tokens().identities() == []


@pytest.mark.parametrize("address", ["https://example.org/m/t/CDFGH", "http://192.0.2.1:7470/"])
def test_an_invitation_names_the_server_as_a_dialer_does(address):
    import_code(CODE, address)
    assert Tokens().find(make_dialer(None, address, "tcp").host, SERVER, "Ada") == TOKEN


def test_words_are_quoted_for_the_shells_of_windows(monkeypatch):
    monkeypatch.setattr(identity, "sys", type("Windows", (), {"platform": "win32"}))
    assert [identity.quote(word) for word in (CODE, "Ada & Bo's")] == [CODE, '"Ada & Bo\'s"']


def test_the_command_that_is_shown_imports_it_elsewhere():
    ada = Identity(host="example.org", server=SERVER, nickname="Ada L", token=TOKEN)
    Tokens().keep(ada)
    shown = CliRunner().invoke(main, ["identity", "Example.ORG:7462"]).output
    rmtree(Tokens().folder)
    assert CliRunner().invoke(main, ["identity"]).exit_code == 1
    assert CliRunner().invoke(main, shown.partition("machine: mesos ")[2]).exit_code == 0
    assert Tokens().identities() == [ada]
