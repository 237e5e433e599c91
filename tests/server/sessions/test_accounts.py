"""Devices, invitations and notifications."""

import pytest
from zope.interface import implementer

from mesos.protocol.values import DAY
from mesos.server.interfaces import INotifier
from tests.support.world import Player

OWN_TOKEN = "5f" * 20


def refused(world, nickname, **fields):
    return world.connect().refused("AUTHENTICATE", nickname=nickname, **fields)


def lose_first_reply(world, **fields):
    lost = Player(world)
    lost.post("AUTHENTICATE", nickname="Ada", **fields)
    lost.cut = True
    world.settle()


def test_a_client_whose_first_reply_was_lost_gets_in(world):
    lose_first_reply(world, token=OWN_TOKEN)
    assert refused(world, "Ada") == refused(world, "Ada", token="0" * 40) == "NICKNAME_TAKEN"
    ada = world.sign_in("Ada", token=OWN_TOKEN)
    assert ada.token != OWN_TOKEN
    ada.ask("PING")
    assert refused(world, "Ada", token=OWN_TOKEN) == "NICKNAME_TAKEN"
    assert world.rejoin(ada).token == ada.token


def test_a_token_that_could_be_guessed_gives_no_second_try(world):
    lose_first_reply(world, token="secret")
    assert refused(world, "Ada", token="secret") == "NICKNAME_TAKEN"


def test_a_new_nickname_may_not_look_like_another(world):
    world.sign_in("Ada")
    reply = world.connect().request("AUTHENTICATE", nickname="\N{CYRILLIC CAPITAL LETTER A}da")
    assert reply["payload"]["details"] == {"player": "Ada"}
    assert refused(world, "Flint (b\N{CYRILLIC SMALL LETTER O}t)") == "BAD_NICKNAME"


def test_a_link_code_signs_in_one_more_device_once(world):
    laptop, _ = world.match(patience=DAY)
    code = laptop.ask("LINK_DEVICE")["code"]
    phone = world.sign_in(laptop.nickname, token=code)
    assert phone.match == 1 and phone.token not in (code, laptop.token)
    assert refused(world, laptop.nickname, token=code) == "NICKNAME_TAKEN"
    assert world.rejoin(laptop).token == laptop.token
    assert phone.types[-1] == "REPLACED"
    assert world.rejoin(phone).token == phone.token


def test_a_link_code_is_good_for_ten_minutes_and_for_its_own_nickname(world):
    ada, _ = world.sign_in("Ada"), world.sign_in("Bo")
    code = ada.ask("LINK_DEVICE")["code"]
    assert refused(world, "Bo", token=code) == "NICKNAME_TAKEN"
    world.skip(601)
    assert refused(world, "Ada", token=code) == "NICKNAME_TAKEN"


def test_a_link_code_brings_its_nickname_with_it(world):
    code = world.sign_in("Ada").ask("LINK_DEVICE")["code"]
    assert world.sign_in("Typed by mistake", token=code).nickname == "Ada"


def test_a_player_signs_their_other_devices_out(world):
    laptop = world.sign_in("Ada")
    phone = world.sign_in("Ada", token=laptop.ask("LINK_DEVICE")["code"])
    phone.ask("SIGN_OUT_DEVICES")
    assert refused(world, "Ada", token=laptop.token) == "NICKNAME_TAKEN"
    assert world.rejoin(phone).token == phone.token


def test_only_the_invited_get_in_and_their_nicknames_are_kept(world):
    host = world.sign_in("Host")
    assert host.ask("GET_INVITATION")["key"] is None
    world.server.invite_only, world.server.url = True, "https://mesos.example"
    invitation = host.ask("GET_INVITATION")
    assert invitation["url"] == "https://mesos.example"
    assert refused(world, "Ada") == refused(world, "Ada", invitation="guess") == "NOT_ALLOWED"
    ada = world.sign_in("Ada", invitation=invitation["key"])
    ada.drop()
    assert refused(world, "Ada", invitation=invitation["key"]) == "NICKNAME_TAKEN"
    world.store.add_invitation("another", revoke=True)
    assert refused(world, "Bo", invitation=invitation["key"]) == "NOT_ALLOWED"
    assert world.rejoin(ada).token == ada.token


def test_an_invited_client_whose_first_reply_was_lost_gets_in_later(make_world):
    world = make_world(invite_only=True)
    world.store.add_invitation("key")
    lose_first_reply(world, token=OWN_TOKEN, invitation="key")
    world.advance(100)
    assert world.sign_in("Ada", token=OWN_TOKEN, invitation="key").token


@implementer(INotifier)
class Notifier:
    hosts = ("ntfy.example",)

    def __init__(self):
        self.sent = []

    def accepts(self, url):
        return url.startswith("https://ntfy.example/")

    def your_turn(self, url, **notice):
        self.sent.append((url, notice))


@pytest.fixture
def notified(make_world):
    """A patient table whose second player has given an address."""
    world = make_world(notifier=Notifier())
    world.server.url = "https://mesos.example/"
    first, second = world.match(patience=DAY)
    second.ask("SET_NOTIFICATIONS", url="https://ntfy.example/x", language="it")
    return world, first, second


def test_a_player_is_notified_once_when_a_table_has_waited_a_minute(notified):
    world, first, second = notified
    second.drop()
    first.move()
    first.drop()
    world.advance(59)
    assert world.notifier.sent == []
    world.advance(600)
    [(url, notice)] = world.notifier.sent
    assert (url, notice["language"]) == ("https://ntfy.example/x", "it")
    assert notice["link"] == f"https://mesos.example/t/{first.last('GAME_STARTED')['lobby']}"


@pytest.mark.parametrize(("waited", "expected"), [(0, 1), (40, 1), (200, 0)])
def test_a_restart_neither_loses_a_notice_nor_repeats_one(notified, waited, expected):
    world, first, _ = notified
    first.move()
    world.advance(waited)
    world.notifier.sent.clear()
    world.crash(downtime=3600)
    world.advance(60)
    assert len(world.notifier.sent) == expected


@pytest.mark.parametrize("doing", ["move", "RESIGN", "SET_NOTIFICATIONS"])
def test_nobody_is_notified_needlessly(notified, doing):
    world, first, second = notified
    first.move("B")
    second.move() if doing == "move" else second.ask(doing)
    world.advance(600)
    assert world.notifier.sent == []


def test_only_the_hosts_sites_are_accepted(notified, world):
    _, first, _ = notified
    assert first.ask("GET_INVITATION")["notify_hosts"] == ["ntfy.example"]
    assert first.refused("SET_NOTIFICATIONS", url="https://other.example/x") == "NOT_ALLOWED"
    assert world.sign_in("Cy").refused("SET_NOTIFICATIONS", url="https://ntfy.example/x")
