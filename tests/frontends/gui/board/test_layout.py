"""Nothing overlaps or is cut off, with the fullest rows and the largest tribes."""

from itertools import combinations, product

import pytest
from attrs import evolve
from pygame import Rect

from mesos.frontends.gui.board.layout import Layout, ResultsLayout
from mesos.frontends.gui.board.paint.tribes import name_style
from mesos.frontends.gui.board.tribe_layout import GROUPS
from mesos.frontends.gui.kit import Kit
from mesos.frontends.gui.kit.art.cards import CARD_SIZE
from mesos.frontends.gui.kit.geometry import card_grid
from mesos.frontends.gui.kit.theme import scale_for
from mesos.presentation.words.game.cards import card_kind
from mesos.protocol.text import MAX_NICKNAME
from mesos.rules import BUILDINGS, CHARACTERS, Tribe
from mesos.rules.cards import SETUPS

SIZES = [
    (1280, 720),
    (1366, 768),
    (1280, 1024),
    (1920, 1080),
    (3440, 1440),
    (3840, 2160),
    (1080, 1920),
]
every_table = pytest.mark.parametrize(
    ("size", "players"), [(size, players) for size in SIZES for players in SETUPS]
)


def assert_apart_within(room, rects):
    assert [rect for rect in rects if not room.contains(rect) or min(rect.size) < 1] == []
    assert [pair for pair in combinations(rects, 2) if pair[0].colliderect(pair[1])] == []


def fullest_rows(players):
    setup, characters, buildings = SETUPS[players], list(CHARACTERS), list(BUILDINGS)
    count = setup.upper_row
    upper = characters[:count] + buildings[: setup.buildings_by_era[2]]
    lower = characters[-count:] + buildings[-setup.buildings_by_era[1] :]
    return tuple(upper), tuple(lower)


@every_table
def test_the_fullest_table_fits_with_cards_that_can_be_read(size, players):
    places = Layout(size, scale_for(size), players)
    cards = list(places.cards(fullest_rows(players)).values())
    header = [places.calendar, places.status, places.tools]
    panels = [
        places.order,
        places.track,
        places.action_panel,
        places.players,
        *(tribe.rect for tribe in (places.tribe, *places.rivals)),
        places.chat_panel,
    ]
    pieces = [*cards, *map(places.badge, cards), *places.row_marks]
    assert_apart_within(Rect((0, 0), size), header + panels + pieces)
    assert_apart_within(places.order, places.slots)
    assert_apart_within(places.track, list(places.tiles.values()))
    assert_apart_within(places.stage, [places.event_panel, places.action_panel.clip(places.stage)])
    assert min(card.width for card in cards) >= CARD_SIZE[0] * places.scale


@every_table
def test_each_player_has_a_row_of_their_own(size, players):
    places = Layout(size, scale_for(size), players)
    assert_apart_within(places.players, [places.legend, *places.seats])
    for seat, row in enumerate(places.seats):
        p = places.seat_parts(seat)
        assert_apart_within(row, [p.totem, p.name, p.food, p.prestige, p.details, p.score])


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("group", GROUPS)
def test_a_tribe_shows_every_card_however_many_it_has_of_a_type(size, group):
    places = Layout(size, scale_for(size), 5)
    cards = [card for card in (*CHARACTERS, *BUILDINGS) if card_kind(card) == group]
    most = sum(SETUPS[5].buildings_by_era) if group == "building" else len(cards)
    for count, place in product(range(1, most + 1), [places.tribe, *places.rivals[:1]]):
        held = place.held(Tribe.of(cards[:count]))
        assert [each.card for each in held] == cards[:count]
        assert_apart_within(place.group_parts(group)[1], [each.rect for each in held])
        if place is places.tribe or count <= 8:
            assert min(min(each.rect.size) for each in held) >= 17 * places.scale
    assert_apart_within(place.rect, [place.name, place.mouths, place.sets, *place.groups.values()])


@pytest.mark.parametrize(
    ("size", "rivals"), [((1280, 720), 0), ((1920, 1080), 4), ((1280, 1024), 4), ((1080, 1920), 4)]
)
def test_a_large_or_tall_window_has_room_for_the_rivals_tribes(size, rivals):
    assert len(Layout(size, scale_for(size), 5).rivals) == rivals


@pytest.mark.parametrize("players", SETUPS)
@pytest.mark.parametrize("size", [(960, 1400), (1080, 1920)])
def test_a_tall_window_is_filled_and_its_log_is_no_smaller_than_usual(size, players):
    places = Layout(size, scale_for(size), players)
    assert places.chat_panel.bottom - places.calendar.top > 0.97 * size[1]
    assert places.log_size * places.scale >= 15


@every_table
@pytest.mark.parametrize("remarks", [False, True])
def test_a_note_covers_no_tribe_and_the_coach_not_even_the_chart(size, players, remarks):
    places = Layout(size, scale_for(size), players, remarks)
    tribes = [tribe.rect for tribe in (places.tribe, *places.rivals)]
    chart = [places.chat_panel] if remarks else []
    assert_apart_within(places.under_rows, [places.note, places.players, *tribes, *chart])


@every_table
@pytest.mark.parametrize("remarks", [False, True])
def test_tips_have_room_off_the_totals_and_the_note(size, players, remarks):
    places = Layout(size, scale_for(size), players, remarks)
    room = places.tip_room(places.note)
    assert_apart_within(places.under_rows, [room, places.players, places.note])
    assert room.height >= 250 * places.scale


@pytest.mark.parametrize("size", [SIZES[0], (3840, 2160)])
def test_the_widest_nickname_fits_its_place_in_the_smallest_type(size):
    kit, room = Kit(size), Layout(size, scale_for(size), 5).seat_parts(0).name.width
    widest = "W" * MAX_NICKNAME
    style = name_style(kit, widest, 0, 15)
    assert kit.text.width(widest, evolve(style, size=style.size * 2 // 3)) <= room


@pytest.mark.parametrize(
    ("size", "players"), [(SIZES[0], 5), (SIZES[2], 2), (SIZES[4], 3), (SIZES[6], 4)]
)
@pytest.mark.parametrize("chat", [False, True])
@pytest.mark.parametrize("review", [0, 3, 4])
def test_the_results_fit(size, players, review, chat):
    places = ResultsLayout(size, scale_for(size), players, review, chat)
    parts = [places.headline, *places.places, places.sheet, places.graph, places.buttons]
    assert_apart_within(
        Rect((0, 0), size),
        [*parts, places.tools, places.status, *filter(None, (places.review, places.chat))],
    )
    assert places.graph.height >= 175 * places.scale


@pytest.mark.parametrize("count", [1, 9, 40])
def test_a_gallery_shrinks_to_hold_every_card(count):
    room = Rect(10, 20, 1100, 500)
    places = card_grid(room, count, 10, 130)
    assert len(places) == count
    assert_apart_within(room, places)
