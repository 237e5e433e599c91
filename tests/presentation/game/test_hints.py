import pytest
from attrs import evolve

from mesos.bots import coach
from mesos.bots.reasons import Promise, advise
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
        "The card that was taken adds 2 prestige.",
    ]


def test_a_hint_says_when_it_drops_a_card_that_the_last_one_hoped_for():
    position = last_pick(upper=("builder-3a", "builder-3b"), food=[9, 9])
    hint = coach.hint(position, 0)
    for hoped, changed in ("builder-3b", True), (hint.move, False), ("artist-3a", False):
        earlier = evolve(hint, advice=evolve(hint.advice, then=(hoped,)))
        assert ("changed the plan" in english(hint_lines(hint.after(earlier))[-1])) == changed


def test_advice_to_build_warns_of_the_hunger_that_it_brings():
    tribes = [Tribe.of(["artist-1a", "artist-1b"]), Tribe.of([])]
    price = BUILDINGS["score-25"].food_cost
    position = last_pick(upper=("score-25", "sustenance-3"), tribes=tribes, food=[price, 9])
    lines = advice_lines(
        advise(position, "score-25", end_of_round(apply_move(position, "score-25")[0]))
    )
    assert english(lines[-1]) == (
        "The price is hunger: unless you find food, "
        "the Sustenance this round costs 6 prestige, not 0."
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
    advice = advise(position, offered, end_of_round(apply_move(position, offered)[0]))
    advice = evolve(advice, reasons=(Promise(card=offered, weight=1, count=4),))
    assert words in english(advice_lines(advice)[1])
