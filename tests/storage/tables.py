"""Matches and results to store, and a store whose calls simply return."""

from functools import cache

from attrs import evolve
from twisted.python.failure import Failure

from mesos.protocol.text import BOT_SUFFIX, nickname_key
from mesos.protocol.values import Result, TableSettings
from mesos.rules.record import steps_of
from mesos.server.stored import StoredLobby, StoredMatch, StoredMember, StoredSeat
from tests.support.games import random_record
from tests.support.stores import manual_store

NEW_YEAR = 1_798_761_600  # 2027-01-01


@cache
def whole_game(players):
    return random_record(players, seed=1)


@cache
def turns(players):
    """The seat to move after each number of moves of the whole game."""
    return [step.position.turn for step in steps_of(whole_game(players))]


def dealt(*nicknames, practice=False, private=False, patience=None, code="FERN", **more):
    seats = tuple(
        StoredSeat(key=None, level="easy")
        if nickname.endswith(BOT_SUFFIX)
        else StoredSeat(key=nickname_key(nickname))
        for nickname in nicknames
    )
    return StoredMatch(
        id=0,
        code=code,
        record=evolve(whole_game(len(seats)), players=nicknames, moves=()),
        seats=seats,
        settings=TableSettings(players=len(seats), private=private, patience=patience),
        practice=practice,
        **more,
    )


def with_record(match, **changes):
    return evolve(match, record=evolve(match.record, **changes))


def results_of(match, scores):
    return tuple(
        Result(
            nickname=nickname,
            prestige=score,
            food=0,
            place=1 + sum(other > score for other in scores),
            sheet=(),
        )
        for nickname, score in zip(match.record.players, scores, strict=True)
    )


class Keeper:
    """Any method of the store, called on this, is flushed and gives its result or raises."""

    def __init__(self, path, clock):
        self.path, self.clock = path, clock
        self.store = manual_store(path, clock)

    def __getattr__(self, name):
        return lambda *args, **more: self.wait(getattr(self.store, name)(*args, **more))

    def wait(self, deferred):
        outcomes = []
        deferred.addBoth(outcomes.append)
        while self.store.flush():
            pass
        [outcome] = outcomes
        if isinstance(outcome, Failure):
            outcome.raiseException()
        return outcome

    def load(self, id):
        """A match without the times that the store fills in."""
        match = self.load_match(id)
        return evolve(match, turn_began=0, turn_date=0) if isinstance(match, StoredMatch) else match

    def missed(self, key):
        return [over.match for over in self.find_account(key).missed_results]

    def restart(self):
        self.store.crash()
        self.store = manual_store(self.path, self.clock)

    def sign_in(self, *nicknames):
        for nickname in nicknames:
            if not nickname.endswith(BOT_SUFFIX):
                self.save_token(nickname_key(nickname), nickname, b"hash")

    def lobby(self, code, *nicknames, **more):
        self.sign_in(*nicknames)
        seats = zip(nicknames, dealt(*nicknames).seats, strict=True)
        members = tuple(StoredMember(nickname=nickname, seat=seat) for nickname, seat in seats)
        settings = TableSettings(players=5, patience=60)
        lobby = StoredLobby(code=code, settings=settings, members=members, **more)
        self.save_lobby(lobby)
        return lobby

    def seat(self, *nicknames, **options):
        self.sign_in(*nicknames)
        match = dealt(*nicknames, **options)
        return evolve(match, id=self.create_match(match))

    def advance(self, match, count):
        """Store the match's next moves."""
        moves = whole_game(len(match.seats)).moves[: len(match.record.moves) + count]
        for number in range(len(match.record.moves), len(moves)):
            self.add_move(match.id, number, moves[number], turns(len(match.seats))[number + 1])
        return with_record(match, moves=moves)

    def play(self, scores, ending="played", **options):
        """A whole match, from each nickname's score."""
        match = self.seat(*scores, **options)
        match = with_record(match, moves=whole_game(len(scores)).moves)
        return self.finish_match(match, ending, results_of(match, list(scores.values())))
