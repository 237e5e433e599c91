"""The guided deal holds its lessons over many lines of play."""

from random import Random

from mesos.rules import BUILDINGS, EVENTS, legal_moves, play, set_up
from mesos.rules.guided import GUIDED_DEAL, GUIDED_ROUNDS, LEARNER, guided_moves
from mesos.rules.named_deals import named_deal, named_seating

DEAL = named_deal(GUIDED_DEAL, 2)
_ROUND_2 = (2, "place"), (2, "pick")


def rounds(random, strays_at=()):
    """The last position of each guided round. Any move that nothing asks for is at random."""
    position, last = set_up(("Bot", "Ada"), DEAL)[0], {}
    while position.round <= GUIDED_ROUNDS:
        last[position.round] = position
        strays = position.turn == LEARNER and (position.round, position.phase) in strays_at
        moves = legal_moves(position) if strays else guided_moves(position) or legal_moves(position)
        position, _ = play(position, DEAL, random.choice(moves))
    return last, position.tribes[LEARNER]


def test_the_player_gets_the_learners_seat():
    assert named_seating(GUIDED_DEAL, 2)[LEARNER] == 0


def test_whoever_follows_the_lessons_has_a_hunter_for_the_hunt_and_builds():
    random = Random(0)
    for _ in range(200):
        last, tribe = rounds(random)
        due = [[EVENTS[card].type for card in last[n].lower if card in EVENTS] for n in (1, 2, 3)]
        assert due == [[], ["hunt"], ["sustenance"]]
        assert last[3].tribes[LEARNER].counts["hunter"]
        assert builds(tribe)


def builds(tribe):
    return bool(BUILDINGS.keys() & tribe.cards)


def test_whoever_takes_the_first_tile_can_build_however_they_then_stray():
    random = Random(0)
    assert all(builds(rounds(random, {(1, "pick"), *_ROUND_2})[1]) for _ in range(200))


def test_nine_in_ten_who_ignore_the_first_tile_too_can_build():
    random, strays = Random(0), {(1, "place"), (1, "pick"), *_ROUND_2}
    assert sum(builds(rounds(random, strays)[1]) for _ in range(200)) >= 180
