from math import inf
from random import Random

import pytest
from twisted.internet.defer import Deferred, maybeDeferred

from mesos.bots.arena.program import Program
from mesos.bots.arena.spec import parse_bot_spec
from mesos.client.client import Client
from mesos.client.link.session import LONGEST_RETRY
from mesos.desktop.tokens import Tokens
from mesos.frontends.bot import BotClient, BuiltIn
from tests.bots.helpers import DOCS_EXAMPLES, on_its_turn, program
from tests.support.clients import finish
from tests.support.presenters import text
from tests.support.world import MemoryDialer


class Visit:
    def __init__(self, world, level="random", lobby=None, games=inf):
        spec = parse_bot_spec(level)
        self.source = Program(spec.command, 30) if spec.command else BuiltIn(spec, Random(0))
        self.said, self.ended = [], []
        self.client = Client(world.clock, bot=True)
        self.guest = BotClient(
            self.client,
            self.source,
            think=maybeDeferred,
            report=lambda message: self.said.append(text(message)),
            games=games,
        )
        self.guest.done.addBoth(self.ended.append)
        self.dialer = MemoryDialer(world)
        finish(self.client.sign_in(self.dialer, "Flint", Tokens()), world.settle)
        self.guest.begin(lobby)
        world.settle()


@pytest.fixture
def visit(world):
    visits = []
    yield lambda **options: visits.append(Visit(world, **options)) or visits[-1]
    for each in visits:
        each.guest.stop()
        Deferred.fromCoroutine(each.client.disconnect())
        each.source.stop()
    world.settle()


@pytest.fixture
def table(world):
    """The world, the code of a table for two, and its host."""
    code, (host,) = world.lobby(["Ada"], players=2)
    return world, code, host


def test_it_waits_for_a_table_and_then_for_the_next(world, visit):
    bot, host = visit(games=2), world.sign_in("Ada")
    for _ in range(2):
        assert not bot.ended
        host.ask("CREATE_LOBBY", players=2)
        world.advance(2)
        host.ask("START_LOBBY")
        world.play([host])
    assert [(over["ending"], over["practice"]) for over in host.heard("GAME_OVER")] == [
        ("played", True)
    ] * 2
    assert bot.ended == [None]


def test_it_says_so_when_it_waits_for_people_who_have_gone(table, visit):
    server, code, host = table
    bot = visit(lobby=code)
    host.ask("START_LOBBY")
    host.drop()
    assert "on hold" in bot.said[-1]
    server.play([server.rejoin(host)])


def test_the_bot_in_the_docs_plays_on_through_broken_links(table, visit, tmp_path):
    server, code, host = table
    bot = visit(level=program(tmp_path, DOCS_EXAMPLES[0]), lobby=code.lower())
    host.ask("START_LOBBY")
    for _ in range(3):
        server.play([host], moves=5)
        bot.dialer.link.lose(cleanly=False)
        server.advance(LONGEST_RETRY)
    server.play([host])
    assert host.last("GAME_OVER")["ending"] == "played"
    assert bot.said.count("Playing match 1.") == 4
    assert bot.ended == [None]


def test_a_move_that_could_not_be_stored_is_sent_again(table, visit):
    server, code, host = table
    bot = visit(lobby=code)
    thoughts = []
    bot.guest._think = lambda choose: thoughts.append((Deferred(), choose())) or thoughts[-1][0]
    host.ask("START_LOBBY")
    server.play([host])
    ((thought, move),), version = thoughts, host.update["version"]
    server.store.fail_writes = True
    thought.callback(move)
    server.settle()
    assert host.update["version"] == version
    server.store.fail_writes = False
    server.advance(1)
    assert host.update["version"] == version + 1


def test_a_program_at_fault_resigns_and_says_why(table, visit, tmp_path):
    server, code, host = table
    bot = visit(level=program(tmp_path, on_its_turn("print('G')")), lobby=code)
    host.ask("START_LOBBY")
    server.play([host])
    assert host.last("GAME_OVER")["ending"] == "forfeit"
    assert "Tile G is not in play" in bot.ended[0].getErrorMessage()


def test_it_stays_out_of_a_table_from_which_it_was_removed(table, visit):
    server, _, host = table
    bot = visit()
    server.advance(2)
    host.ask("REMOVE_MEMBER", nickname="Flint")
    server.advance(5)
    assert host.last("LOBBY")["members"] == ["Ada"]
    assert bot.said[-2:] == ["The host removed this bot.", "Waiting for an open live table."]


def test_a_table_that_is_not_there_ends_the_visit(visit):
    assert visit(lobby="NOPE").ended[0].value.code == "NOT_FOUND"


def test_it_keeps_out_of_a_patient_table_unless_it_is_sent_there(world, visit):
    code, (host,) = world.lobby(["Ada"], players=2, patience=120)
    bot = visit()
    world.advance(5)
    assert host.last("LOBBY")["members"] == ["Ada"]
    bot.guest.stop()
    bot.guest.begin(code)
    world.settle()
    assert host.last("LOBBY")["members"] == ["Ada", "Flint"]
