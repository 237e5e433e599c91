import pytest
from attrs import evolve
from twisted.internet.defer import succeed

from mesos.bots.chances import Worths
from mesos.bots.review import MoveReview, review_move
from tests.frontends.text.script import Script


@pytest.fixture
def script(club):
    return lambda presenter: Script(club.clock, presenter, club.settle)


def review_of_the_first_round(turn):
    """Later moves are praised unseen, to save time."""
    position, move = turn.position, turn.move
    if position.round == 1:
        return succeed(evolve(review_move(turn, 0), cost=9))
    level = [0] * len(position.seats)
    return succeed(
        MoveReview(
            number=turn.number,
            seat=position.turn,
            move=move,
            best=move,
            cost=0,
            slip=None,
            worths=Worths(level, level),
            best_end=position,
        )
    )


@pytest.fixture
def club(club):
    """Its desktops have no pictures, like the text client's, and a hasty coach."""
    make = club.desktop

    def desktop(nickname="", **options):
        made = make(nickname, pictures=False, **options)
        made.presenter.advisor.review_move = review_of_the_first_round
        return made

    club.desktop = desktop
    return club
