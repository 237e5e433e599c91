"""Worked examples, numbered X1 to X21, and slips that other Mesos programs have made."""

from random import Random

import pytest

from mesos.rules import (
    CHARACTERS,
    Deal,
    Tribe,
    apply_move,
    legal_moves,
    score,
    set_up,
    shuffle,
)
from mesos.rules.illegal import IllegalMove
from mesos.rules.scoring import score_sheet
from tests.rules.positions import position, struck


def cards(type_, count=1, **figures):
    found = [
        card.id
        for card in CHARACTERS.values()
        if card.type == type_ and all(getattr(card, k) == v for k, v in figures.items())
    ]
    assert len(found) >= count
    return " ".join(found[:count]) + " "


def stars(count):
    return cards("shaman", count // 2, stars=2) + cards("shaman", count % 2, stars=1)


def food_from_taking(start, *moves):
    """The food that each card brings or costs, the totem's return aside."""
    gains = []
    for move in moves:
        start, events = apply_move(start, move)
        gains.append(sum(e.food for e in events if e.cause in ("hunter", "building", "purchase")))
    return gains


def test_x1_events_drawn_for_the_lower_row_go_to_the_upper_one():
    deal = shuffle(3, Random(0))
    top = ("artist-1a", "hunt-1", "artist-1b", "artist-1c", "ritual-1", "artist-1d")
    deck = top + tuple(card for card in deal.deck if card not in top)
    start, _ = set_up("ABC", Deal(deck, deal.buildings))
    assert start.lower == ("artist-1a", "artist-1b", "artist-1c", "artist-1d")
    assert start.upper == ("hunt-1", "ritual-1", *deck[6:11], *deal.buildings[0])
    assert len(deck[11:]) == 63


def test_x2_a_hunter_with_the_icon_counts_itself():
    start = position("hunter-1c hunter-1d", "", upper="hunter-1a hunter-1e artist-1a", tile="F")
    assert food_from_taking(start, "hunter-1a", "hunter-1e") == [3, 0]


def test_x3_discounts_add_up_and_give_no_change():
    tribe = Tribe.of(["builder-1a", "builder-1c", "builder-1d"])
    assert (tribe.price("hunt-bonus"), tribe.price("slot-food")) == (2, 0)
    with pytest.raises(KeyError):
        tribe.price("nonsense")


def test_x4_one_pick_pays_for_the_next():
    start = position("hunter-1c", "", food=2, upper="hunter-1a set-food", tile="F")
    assert food_from_taking(start, "hunter-1a", "set-food") == [2, -4]
    with pytest.raises(IllegalMove, match="costs 4 food, you have 2"):
        apply_move(start, "set-food")


def test_x5_characters_are_compulsory_and_buildings_are_not():
    start = position("", "", "", food=9, lower="artist-1a hunt-1 set-food", tile="D")
    assert legal_moves(start) == ["artist-1a", "set-food"]
    assert legal_moves(apply_move(start, "artist-1a")[0]) == ["set-food", "pass"]
    after_building, _ = apply_move(start, "set-food")
    assert legal_moves(after_building) == ["artist-1a"]
    for early in start, after_building:
        with pytest.raises(IllegalMove, match="cannot pass"):
            apply_move(early, "pass")


@pytest.mark.parametrize(("tribe", "food"), [("", 6), ("slot-food", 7)])
def test_x6_tile_a_and_the_first_slot(tribe, food):
    now = position(tribe, "", "", "", "", lower="artist-1a")
    for tile in "ABCDE":
        now, _ = apply_move(now, tile)
    assert now.food[0] == food


@pytest.mark.parametrize(("food", "after"), [(1, (0, 1)), (0, (0, -1))])
def test_x7_the_last_slot(food, after):
    start = position(
        "", "", food=food, upper="artist-1a", tile="C", prestige=[1, 0], order=[1, None]
    )
    start.track = {"C": 0}
    end, _ = apply_move(start, "artist-1a")
    assert (end.food[0], end.prestige[0]) == after


def test_x8_hunt():
    hunters = cards("hunter", 3)
    assert struck("hunt-2", hunters, hunters + "hunt-bonus") == [(3, 6), (6, 9)]


def test_x9_cave_paintings():
    tribes = cards("artist", 3), cards("artist") + "paintings-food"
    assert struck("paintings-2", *tribes) == [(0, 6), (1, -2)]


@pytest.mark.parametrize(
    ("event", "tribes", "prestige"),
    [
        pytest.param("ritual-2", [stars(5), stars(3), ""], [10, 0, -5], id="x10"),
        pytest.param("ritual-2", [stars(4)] * 2 + [stars(1)] * 2, [10, 10, -5, -5], id="x11"),
        pytest.param("ritual-1", ["", ""], [2, 2], id="x12"),
        pytest.param("ritual-1", ["ritual-shield", ""], [5, 2], id="x12-shield"),
        pytest.param(
            "ritual-2", [stars(4), stars(1) + "ritual-shield", stars(1)], [10, 0, -5], id="x13"
        ),
        pytest.param("ritual-3", [stars(6) + "ritual-double", stars(5)], [30, -7], id="x14"),
        pytest.param(
            "ritual-3",
            [stars(5) + "ritual-double", stars(2) + "ritual-stars", stars(1)],
            [15, 15, -7],
            id="x15",
        ),
    ],
)
def test_ritual(event, tribes, prestige):
    assert struck(event, *tribes) == [(0, change) for change in prestige]


EIGHT = cards("gatherer") + cards("artist", 2) + cards("hunter", 5)


def test_x16_sustenance():
    assert struck("sustenance-2", EIGHT, EIGHT + "feed-artists", food=3) == [(-3, -4), (-3, 0)]


def test_x17_gatherers_make_no_food():
    assert struck("sustenance-2", cards("gatherer", 2) + cards("artist", 2), food=2) == [(0, 0)]


def test_x18_two_sustenances_are_two_bills():
    start = position(
        "", EIGHT, food=6, lower="sustenance-2 sustenance-1", phase="extra", upper_picks=1
    )
    _, events = apply_move(start, "pass")
    assert [(e.card, e.food, e.prestige) for e in events if e.seat == 1] == [
        ("sustenance-1", -5, 0),
        ("sustenance-2", -1, -8),
    ]


def test_x19_only_sets_completed_after_the_purchase_pay():
    others = "".join(cards(t, 2) for t in ("builder", "gatherer", "artist", "inventor", "shaman"))
    start = position(
        "hunter-1c " + others, "", food=2, upper="hunter-1d set-food", lower="hunter-1e", tile="F"
    )
    start.lower_picks = 1
    assert food_from_taking(start, "set-food", "hunter-1d", "hunter-1e") == [-2, 5, 0]


def test_x20_only_pairs_completed_after_the_purchase_pay():
    first_hide, second_hide = cards("inventor", 2, invention="hide").split()
    tribe = cards("inventor", 2, invention="bread") + first_hide
    start = position(tribe, "", food=3, upper=f"{second_hide} pair-food", tile="F")
    assert food_from_taking(start, "pair-food", second_hide) == [-3, 3]


def test_x21_final_scoring():
    tribe = cards("builder", 2, prestige=3) + cards("builder", prestige=5)
    for invention, count in {"bread": 1, "hide": 2, "rope": 1, "necklace": 1}.items():
        tribe += cards("inventor", count, invention=invention)
    tribe += cards("artist", 3) + cards("hunter", 2) + cards("gatherer", 2) + cards("shaman")
    end = position(tribe + "builders-double score-sets score-builders", "", prestige=[12, 0])
    assert [line.prestige for line in score_sheet(end, 0)] == [12, 11, 20, 10, 13, 11, 6, 12]
    assert score(end, 0) == 95


def test_a_pass_cannot_drop_a_compulsory_pick_in_the_other_row():
    start = position("", "", food=9, upper="set-food", lower="artist-1a", tile="E")
    assert legal_moves(start) == ["set-food", "artist-1a"]


def test_a_row_of_buildings_that_cost_too_much_ends_the_action():
    start = position("", "", upper="set-food", lower="artist-1a artist-1b", tile="E")
    after, events = apply_move(start, "artist-1a")
    assert [event.kind for event in events[:3]] == ["take", "forgo", "return"]
    assert after.order[0] == 0


def test_the_extra_pick_pays_for_a_building():
    start = position("extra-pick", "", food=10, upper="score-25", phase="extra", upper_picks=1)
    assert food_from_taking(start, "score-25") == [-10]
