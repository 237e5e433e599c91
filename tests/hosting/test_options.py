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
    assert settings_from("") == HostSettings(web="7470", web_may_move=True)


def test_options_as_people_give_them():
    assert settings_from(
        "--web none --tcp 0 --pb None --websocket=7464 --origin https://a.org --origin * "
        "--database a.db "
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


def test_options_for_getting_in():
    settings = settings_from(
        "--url HTTPS://Club.example/mesos/ --trusted-proxy 10.0.0.2 --trusted-proxy 172.17.0.1/16 "
        "--notify-host ntfy.sh --connections-per-address 999"
    )
    assert settings.url == "https://club.example/mesos"
    assert settings.trusted_proxies == ("10.0.0.2/32", "172.17.0.0/16")
    assert list(map(str, settings.notify_hosts)) == ["https://ntfy.sh"]
    assert settings.config.limits.connections_per_address == 999
    assert not settings.config.invite_only
    assert settings_from("--tunnel").config.invite_only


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
        ("--web none --origin https://a.org", "--origin needs the web port"),
        ("--web none --tunnel", "--tunnel needs the web port"),
        ("--tunnel --url https://a.org", "does not go with --url"),
        ("--url a.org", "--url is like"),
        ("--url https://a.org/?key=1", "--url is like"),
        ("--trusted-proxy nginx", "--trusted-proxy is like"),
        ("--notify-host a..b", "--notify-host is like"),
        ("--connections-per-address 0", "whole number above 0"),
        ("--websocket 0 --origin a.org", "--origin is like"),
        ("--tcp none --pb none --web none", "nobody could join"),
    ],
)
def test_a_bad_option_is_named(line, problem):
    with pytest.raises(UsageError, match=problem):
        settings_from(line)
