from pathlib import Path

import pytest
from twisted.python.usage import UsageError

from mesos.hosting.options import Options
from mesos.hosting.settings import HostSettings
from mesos.server.config import Config


def settings_from(line):
    options = Options()
    options.parseOptions(line.split())
    return options.settings


def test_no_options_give_the_defaults():
    assert settings_from("") == HostSettings()


def test_options_as_people_give_them():
    assert settings_from(
        "--tcp 0 --pb None --websocket=7464 --origin https://a.org --origin * --database a.db "
        "--public --public-port 9000 --certificate ~/c.pem --private-key k.pem "
        "--heartbeat 0.25 --grace 0 --last-player 1.5"
    ) == HostSettings(
        database=Path.cwd() / "a.db",
        tcp="0",
        pb=None,
        websocket="7464",
        origins=("https://a.org", "*"),
        public=True,
        public_port=9000,
        certificate=Path.home() / "c.pem",
        private_key=Path.cwd() / "k.pem",
        config=Config(heartbeat=0.25, grace=0, last_player=1.5),
    )


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("--heartbeat 0", "--heartbeat is a number of seconds"),
        ("--grace -1", "--grace is"),
        ("--grace nan", "--grace is"),
        ("--last-player inf", "--last-player is"),
        ("--last-player 2m", "--last-player is"),
        ("--public --public-port 65535", "--public-port is"),
        ("--certificate c.pem", "needs --public"),
        ("--public --private-key k.pem", "needs --certificate"),
        ("--origin https://a.org", "needs --websocket"),
        ("--websocket 0 --origin a.org", "--origin is like"),
        ("--tcp none --pb none", "nobody could join"),
    ],
)
def test_a_bad_option_is_named(line, problem):
    with pytest.raises(UsageError, match=problem):
        settings_from(line)
