"""The trainer's own account of a game, held against the rules. It runs here as plain Python."""

import sys
from importlib import import_module
from pathlib import Path
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from mesos.rules import BUILDINGS, CARDS, PASS, TILES, Deal, apply_move, legal_moves, refill, set_up
from mesos.rules.cards import ERAS, ROUNDS

UNITS = 2
CARD_IDS = list(CARDS)


def unchanged(function=None, *_, **__):
    """Stands for a decorator of Numba's, with or without options."""
    return function if callable(function) else unchanged


@pytest.fixture(scope="module")
def training():
    numba = SimpleNamespace(
        njit=unchanged,
        register_jitable=unchanged,
        overload_method=unchanged,
        types=SimpleNamespace(Integer=None),
        to_fixed_tuple=lambda array, _: tuple(array.tolist()),
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(Path(__file__).parents[2] / "scripts")
        for name in ("numba", "numba.extending", "numba.np.unsafe.ndarray"):
            patch.setitem(sys.modules, name, numba)
        layout = import_module("training.layout")
        layout.UNITS, layout.FACES = UNITS, with_attributes(layout.FACES)
        games = import_module("training.games")
    games.EXPLORING = games.WITH_A_LIKING = 0
    yield sys.modules["training"]
    for name in [name for name in sys.modules if name.partition(".")[0] == "training"]:
        del sys.modules[name]


def with_attributes(records):
    """A copy whose fields can be read as Numba reads them."""

    def plain(record):
        fields = {name: record[name] for name in records.dtype.names}
        return SimpleNamespace(**{n: v.copy() if v.shape else v.item() for n, v in fields.items()})

    return [plain(record) for record in records]


class RandomRounds:
    """Plays each round at random, by the trainer's steps and by the rules, and compares them."""

    def __init__(self, training, players):
        self.training, self.players, self.random = training, players, Random(players)
        self.play_game, self.games_ended = training.games._play_game, 0

    def game(
        self, weights, tables, holdings, drafts, lower, row, tiles, food, deck, drawn, *arrays
    ):
        buildings = [CARD_IDS[card] for card in drawn]
        by_era = [tuple(card for card in buildings if CARDS[card].era == era) for era in ERAS]
        self.deal = Deal(tuple(CARD_IDS[card] for card in deck), tuple(by_era))
        self.position, _ = set_up("ABCDE"[: self.players], self.deal)
        room = map(with_attributes, (tables, np.zeros(300, holdings.dtype), drafts))
        self.play_game(weights, *room, lower, row, tiles, food, deck, drawn, *arrays)

    def round(self, weights, table, holdings, drafts, order, tiles, noise):
        draft, position = drafts[0], self.position
        cards = [CARD_IDS[card] for card in table.card[: table.cards]]
        for bits, row in (table.upper, position.upper), (table.lower, position.lower):
            assert {card for place, card in enumerate(cards) if bits >> place & 1} == set(row)
        assert list(order) == position.order
        free = [tile for place, tile in enumerate(TILES) if tiles >> place & 1]
        assert free == legal_moves(position)
        for seat, tile in zip(order, self.random.sample(free, self.players), strict=True):
            draft.tile[seat] = list(TILES).index(tile)
            self.position, _ = apply_move(self.position, tile)
        for turn in range(self.players + 1):
            self.turn(weights, table, holdings, draft, turn, cards)
        self.training.valuing.evaluate(weights, table, holdings, draft)
        position = self.position
        assert table.food[: self.players].tolist() == position.food
        if position.phase == "over":
            assert (table.worths[: self.players] // 1).tolist() == position.prestige
            self.games_ended += position.round == ROUNDS
        else:
            assert table.prestige[: self.players].tolist() == position.prestige
            self.position, _ = refill(position, self.deal)

    def turn(self, weights, table, holdings, draft, turn, cards):
        rounds, after_taking = self.training.rounds, self.training.valuing.after_taking
        seat, upper, lower = rounds.turn_of(table, holdings, draft, turn)
        while upper + lower:
            bits, may_pass = rounds.options(table, draft, turn, upper, lower)
            moves = {
                card: place
                for place, card in enumerate(cards)
                if bits >> place & 1
                and after_taking(weights, table, holdings, draft.holding[seat], place) >= 0
            }
            if not moves:
                return
            if may_pass:
                moves[PASS] = rounds.PASS
            legal = set(legal_moves(self.position))
            if turn == self.players:  # The one known difference: see `rounds.turn_of`.
                moves = {move: moves[move] for move in moves if move not in BUILDINGS}
                legal -= BUILDINGS.keys()
            assert (seat, set(moves)) == (self.position.turn, legal)
            (move,) = self.random.choices(list(moves), [9 if m in BUILDINGS else 1 for m in moves])
            upper, lower = rounds.take(table, holdings, draft, seat, moves[move], upper, lower)
            self.position, _ = apply_move(self.position, move)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_game_goes_as_it_does_by_the_rules(training, monkeypatch, players):
    checked = RandomRounds(training, players)
    monkeypatch.setattr(training.games, "_play_game", checked.game)
    monkeypatch.setattr(training.rounds, "place", checked.round)
    monkeypatch.setattr(training.rounds, "pick", lambda *_: None)
    weights = np.zeros((training.layout.ROWS, UNITS), "f4")
    training.games._play_share(weights, players, 2, np.random.default_rng(players))
    assert checked.games_ended == 2
