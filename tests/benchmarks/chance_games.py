"""The games on which the review's chances are fitted and measured. A name fixes each game."""

import pickle
from functools import partial
from random import Random
from typing import NamedTuple

from mesos.bots import analysis, levels
from mesos.bots.chances import Worths
from mesos.bots.engine.deliberation import plain_worths
from mesos.bots.review import slip_in, turns
from mesos.rules import Record, play, set_up, shuffle
from tests.benchmarks import greedy

HARD_SECONDS = 0.02
MOVES_SAMPLED = 12
"""From each game. Its moves share one ending, so more games are worth more than more moves."""
LEVELS = ("easy", "normal", "hard")
TABLES = (*LEVELS, "mixed", "person-normal", "person-hard")
"""Bots of one level; a level drawn for each seat; a stand-in for a person among bots."""


class Game(NamedTuple):
    """A game, and what its review finds."""

    record: Record
    slips: list[float | None]
    """Of each move."""
    worths: dict[int, Worths]
    """After the moves that were sampled, by their numbers."""


def bot(level, position, random):
    return levels.choose(level, position, random, HARD_SECONDS, analysis.step_clock(position))


def yardstick(position, random):
    return greedy.choose(position, greedy.WEIGHTS[len(position.seats) > 2])


def with_lapses(player, share, position, random):
    return bot("easy", position, random) if random.random() < share else player(position, random)


def person(random):
    """A player of unknown skill, who makes up to half of its moves as `easy` would."""
    player = random.choice([yardstick, partial(bot, "normal"), partial(bot, "hard")])
    return partial(with_lapses, player, random.uniform(0, 0.5))


def players_at(table, count, random):
    if table == "mixed":
        return [partial(bot, random.choice(LEVELS)) for _ in range(count)]
    players = [partial(bot, table.removeprefix("person-"))] * count
    if table.startswith("person-"):
        players[random.randrange(count)] = person(random)
    return players


def play_game(table, count, name):
    random = Random(f"{table} {count} {name}")
    deal, players = shuffle(count, random), players_at(table, count, random)
    nicknames, moves = tuple("ABCDE"[:count]), []
    position, _ = set_up(nicknames, deal)
    while position.turn is not None:
        moves.append(players[position.turn](position, random))
        position, _ = play(position, deal, moves[-1])
    return Record.of(nicknames, deal, tuple(moves))


def worths_after(position, move):
    """As `review_move` finds them, without its search for a better move."""
    return Worths(analysis.compare(position, [move])[move].worths, plain_worths(position, move))


def look_at(record, random):
    played = turns(record)
    stride, offset = len(played) / MOVES_SAMPLED, random.random()
    sampled = [played[int((offset + index) * stride)] for index in range(MOVES_SAMPLED)]
    worths = {turn.number: worths_after(turn.position, turn.move) for turn in sampled}
    return Game(record, [slip_in(turn) for turn in played], worths)


def load_game(folder, table, count, name):
    """It is played first, unless the folder has it from an earlier run."""
    path = folder / f"{count} {table} {name}.pickle"
    if not path.exists():
        game = look_at(play_game(table, count, name), Random(path.name))
        path.write_bytes(pickle.dumps(game))
    return pickle.loads(path.read_bytes())
