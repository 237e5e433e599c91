import pytest
from attrs import evolve

from mesos.bots import coach
from mesos.bots.reasons import Advice, FinalPoints, Promise, advise
from mesos.presentation.catalogues import languages
from mesos.presentation.translator import Translator
from mesos.presentation.words.game.hints import advice_lines, choice_name, hint_lines, mistake_lines
from mesos.rules import BUILDINGS, CHARACTERS, Tribe, apply_move, legal_moves
from tests.bots.helpers import positions
from tests.bots.test_coach import end_of_round, mistake_of
from tests.bots.test_levels import last_pick

english = Translator().text


def test_a_hint_gives_the_reason_that_matters_first():
    tribes = [Tribe.of(["shaman-1a"]), Tribe.of(["shaman-2a"])]
    position = last_pick(upper=("artist-3a", "shaman-3b"), tribes=tribes, food=[1, 9])
    hint = coach.hint(position, 0)
    assert list(map(english, hint_lines(hint)[:2])) == [
        "Take the Shaman (3 stars) from the upper row.",
        "As things stand, the Shaman wins the Ritual this round: +15, not −7.",
    ]
    assert english(hint_lines(hint, {"shaman-3b": "u2"})[0]) == "Take the Shaman (3 stars) at u2."


def test_the_coach_tells_two_builders_apart():
    position = last_pick(upper=("builder-3a", "builder-3b"), food=[9, 9])
    mistake = mistake_of(position, "builder-3b")
    assert list(map(english, mistake_lines(mistake))) == [
        "Round 10: you chose the Builder (2 prestige, discount 2) from the upper row, "
        "which cost about 3 prestige.",
        "Better: the Builder (5 prestige, discount 1) from the upper row.",
        "The Builder adds 5 prestige to your final score.",
        "The card that was taken adds only 2 prestige.",
    ]


def test_a_hint_says_when_it_drops_a_card_that_the_last_one_hoped_for():
    position = last_pick(upper=("builder-3a", "builder-3b", "artist-3a"), food=[9, 9])
    hint = coach.hint(position, 0)
    for hoped in "artist-3a", hint.move, "builder-3b", "hunter-3a":
        earlier = evolve(hint, advice=evolve(hint.advice, then=(hoped,)))
        last = english(hint_lines(hint.after(earlier))[-1])
        assert last.startswith("The last hint hoped for") == (hoped == "artist-3a")


def advice_for(position, move):
    return advise(position, move, end_of_round(apply_move(position, move)[0]))


@pytest.mark.parametrize(
    ("turn", "cost"),
    [
        ({}, 6),
        ({"track": {"C": 0, "F": 1}, "order": [None, None]}, 3),
        ({"track": {"F": 0}, "upper_picks": 2}, 9),
    ],
    ids=["alone", "with the first slot's food", "with another mouth to feed"],
)
def test_advice_to_build_warns_of_the_hunger_that_the_whole_turn_brings(turn, cost):
    tribes = [Tribe.of(["artist-1a", "artist-1b"]), Tribe.of([])]
    cards, price = ("score-25", "artist-3a"), BUILDINGS["score-25"].food_cost
    position = evolve(last_pick(upper=cards, tribes=tribes, food=[price, 9]), **turn)
    end = end_of_round(apply_move(position, "score-25")[0])
    assert outcome_of_sustenance(position, "score-25") == -cost
    assert english(advice_lines(advise(position, "score-25", end))[-1]) == (
        "The price is hunger: after this turn, "
        f"the Sustenance this round would cost {cost} prestige, not 0."
    )


def outcome_of_sustenance(position, move):
    position, events = apply_move(position, move)
    while position.turn is not None:
        position, events = apply_move(position, legal_moves(position)[0])
    return sum(e.prestige for e in events if e.cause == "sustenance" and e.seat == 0)


def test_food_saved_at_a_sustenance_is_called_a_saving():
    tribes = [Tribe.of(["artist-1a", "artist-1b"]), Tribe.of([])]
    position = last_pick(upper=("gatherer-3a",), tribes=tribes, food=[9, 9])
    lines = map(english, advice_lines(advice_for(position, "gatherer-3a")))
    assert "The Gatherer saves you 2 food in the Sustenance this round." in lines


def test_a_tile_hint_gives_a_reason_for_each_card_and_tells_namesakes_apart():
    cards = "builder-3a", "builder-3b", "artist-3a"
    tribes = [Tribe.of(["artist-1a"]), Tribe.of([])]
    advice = advice_for(last_pick(upper=cards, tribes=tribes, food=[9, 9]), cards[0])
    points = [
        FinalPoints(card=card, weight=n, prestige=n)
        for card, n in zip(cards, (5, 2, 1), strict=True)
    ]
    advice = evolve(advice, move="G", then=cards, reasons=tuple(points))
    assert list(map(english, advice_lines(advice)[2:])) == [
        "The Builder (5 prestige, discount 1) adds 5 prestige to your final score.",
        "The Artist adds 1 prestige to your final score.",
    ]


def tile_advice(tile, slot, **changes):
    """Seat 0 places the last totem. Its rival is on tile E."""
    placing = {"phase": "place", "order": [None, 0], "track": {"E": 1}, "upper_picks": 0}
    position = last_pick(**{"upper": ("artist-3a",)} | placing | changes)
    return Advice(position=position, seat=0, move=tile, then=(), slot=slot, reasons=())


def test_a_tile_hint_says_probably_only_while_a_rival_can_still_change_the_order():
    sure = tile_advice("F", 2, round=9)
    assert "you would be last" in english(advice_lines(sure)[-1])
    open_ended = tile_advice("E", 2, round=9, order=[0, 1], track={})
    assert "you would probably be last" in english(advice_lines(open_ended)[-1])


def test_a_tile_hint_counts_the_trail_camp_in_the_totems_food():
    advice = tile_advice("C", 1, tribes=[Tribe.of(["slot-food"]), Tribe.of([])])
    assert english(advice_lines(advice)[-1]).startswith("Your totem would bring 2 food")


def test_a_tile_hint_says_when_a_cards_points_count_on_another():
    cards = "inventor-1a", "inventor-1b"
    position = tile_advice("F", 2, upper=cards).position
    end = evolve(position, tribes=[Tribe.of(cards), Tribe.of([])], order=[1, 0])
    lines = map(english, advice_lines(advise(position, "F", end)))
    assert any(line.startswith("Together with the rest, the Inventor") for line in lines)


def test_a_tile_hint_warns_of_the_hunger_that_its_cards_bring():
    cards, mouths = ("score-25", "artist-3a"), ["artist-1a", "artist-1b"]
    price, tribes = BUILDINGS["score-25"].food_cost, [Tribe.of(mouths), Tribe.of([])]
    position = tile_advice("F", 2, upper=cards, tribes=tribes, food=[price + 1, 9]).position
    end = evolve(position, tribes=[Tribe.of([*mouths, *cards]), Tribe.of([])], order=[1, 0])
    last = english(advice_lines(advise(position, "F", end))[-1])
    assert last.endswith("the Sustenance this round would cost 9 prestige, not 0.")


def test_the_coach_says_that_a_building_could_have_waited():
    position = last_pick(upper=("builder-3a", "builder-3b", "score-25"), food=[19, 9])
    mistake = evolve(mistake_of(position, "builder-3b"), move="score-25", points=25)
    advice = advice_for(position, "builder-3a")
    for round_, waits in (9, True), (10, False):
        earlier = evolve(advice, position=evolve(position, round=round_))
        last = english(mistake_lines(evolve(mistake, advice=earlier))[-1])
        assert last.startswith("The building could have waited") == waits


def test_the_coach_owns_that_the_card_taken_scores_more_at_once():
    position = last_pick(upper=("builder-3a", "builder-3b"), food=[9, 9])
    mistake = evolve(mistake_of(position, "builder-3b"), points=10)
    assert english(mistake_lines(mistake)[-1]) == (
        "In the long run that outweighs the other card's 10 prestige."
    )


@pytest.mark.parametrize("language", languages())
def test_every_move_is_explained_and_shares_its_name_only_with_its_twin(language):
    text = Translator(language).text

    def effect(move):
        card = CHARACTERS.get(move)
        return card and (card.food_icon, card.prestige, card.stars, card.invention, card.type)

    for position in positions(3, seed=3, skips=0.05):
        named = {}
        for move in legal_moves(position):
            twin = named.setdefault(text(choice_name(position, move)), move)
            assert twin == move or effect(twin) == effect(move) is not None
            assert (twin in position.upper) == (move in position.upper)
            end = end_of_round(apply_move(position, move)[0])
            assert len([text(line) for line in advice_lines(advise(position, move, end))]) >= 2


@pytest.mark.parametrize(
    ("rivals_food", "words"),
    [(20, "could reach 3 with the Star Circle"), (0, "could reach 2 with the Shaman")],
)
def test_a_shaman_for_the_leader_in_stars_is_explained_by_the_threat(rivals_food, words):
    circle = next(card for card in BUILDINGS if Tribe.of([card]).stars == 3)
    own, offered = [card for card in CHARACTERS if CHARACTERS[card].stars == 2][:2]
    tribes = [Tribe.of([own]), Tribe.of([])]
    position = last_pick(upper=(offered, circle), tribes=tribes, food=[0, rivals_food])
    advice = advice_for(position, offered)
    advice = evolve(advice, reasons=(Promise(card=offered, weight=1, count=4),))
    assert words in english(advice_lines(advice)[1])


def test_the_threat_counts_every_pick_that_the_rival_has_to_come():
    own, *offered = [card for card in CHARACTERS if CHARACTERS[card].stars == 2][:3]
    position = last_pick(upper=tuple(offered), tribes=[Tribe.of([own]), Tribe.of([])], food=[9, 9])
    position = evolve(position, track={"C": 0, "F": 1}, order=[None, None])
    advice = advice_for(position, offered[0])
    advice = evolve(advice, reasons=(Promise(card=offered[0], weight=1, count=4),))
    assert english(advice_lines(advice)[1]).endswith(
        "could reach 4 with 2 × Shaman. This brings you to 4 stars."
    )
